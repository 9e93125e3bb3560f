"""How an argument is read: as words, a shell command, a path, SQL, an email address or a URL."""
