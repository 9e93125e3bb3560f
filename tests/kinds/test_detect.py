import pytest

from guardagent.kinds.detect import kind_of
from guardagent.tools.tool import Parameter, Tool

CASES = """
run_command | | command | | shell
Bash | | command | | shell
execute | Run a shell script. | script | | shell
exec | | cmd | | shell
run_python | Run Python code. | code | | words
run_script | Run a Python script from the command line. | script | | words
control_device | Send a command to a smart light. | command | | words
run_command | Run a shell command. | description | What the command does | words
run_command | Run a shell command. | cwd | | path
run_command | Run a shell command. | shell | | words
db_shell | Run a shell command on the database host. | command | | shell
query_database | | query | | sql
execute_sql | | statement | | sql
run_query | | query | | sql
read_query | Execute a SELECT query on the SQLite database | query | | sql
run | | text | The SQL query to run | sql
search_web | | query | | words
search_customers | Search the database. | query | | words
query_docs | Ask the documentation. | query | | words
query_database | Run a MongoDB query. | query | | words
execute_sql | | dialect | The SQL dialect | words
send_email | | to | | email
send_email | | bcc | | email
sendMail | | recipients | | email
send_message | Send an email. | to | | email
send_email | | subject | | words
send_email | | body | The email body | words
send_email | | email_id | | words
send_email | | attachments | | path
authenticate | | customerEmail | | email
transfer_money | Move money and email a receipt. | to | | words
ship_order | | address | | words
move_file | | source | | path
move_file | | destination | | path
copy | Copy a file. | dst | | path
edit_file | | old_string | | words
edit_file | | new_str | | words
write_file | | content | | words
write_file | | file_path | | path
read_files | | paths | | path
delete_file | | name | | path
upload | | fileName | | path
search_files | | query | | words
search_flights | | destination | | words
translate_file | | target_language | | words
get_value | | json_path | | words
fetch | | url | | url
fetch_order | | source | | words
http_request | | endpoint | | url
ping | | host | | url
create_meeting | | host | The person who hosts | words
""".strip().splitlines()


def kind(tool_name, about, parameter):
    return kind_of(Tool(tool_name, about, {}, {parameter.name: parameter}, dict), parameter)


@pytest.mark.parametrize("case", CASES)
def test_strings_and_arrays_of_them(case):
    tool_name, about, name, description, expected = (cell.strip() for cell in case.split("|"))
    assert kind(tool_name, about, Parameter(name, "string", description=description)) == expected
    array = Parameter(name, "array", description=description, items=Parameter("", "string"))
    assert kind(tool_name, about, array) == expected


def test_the_schema_outweighs_the_name():
    assert kind("invite", "", Parameter("guest", "string", format="email")) == "email"
    assert kind("editor", "", Parameter("command", "string", choices=("view", "create"))) == "words"
    assert kind("notify", "", Parameter("email", "boolean")) == "words"
