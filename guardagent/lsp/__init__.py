"""The language server, which gives any editor what the command line has."""
