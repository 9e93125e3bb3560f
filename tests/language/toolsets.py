"""Tool schemas for the language tests, written as compact signatures."""

import json
from pathlib import Path

CASES = Path(__file__).parent / "cases"
_TYPES = {
    "": {"type": "string"},
    "number": {"type": "number"},
    "integer": {"type": "integer"},
    "boolean": {"type": "boolean"},
    "list": {"type": "array", "items": {"type": "string"}},
}


def tool(signature):
    """`pay(payee, amount:number, memo?, currency:USD|EUR)`"""
    name, _, parameters = signature.partition("(")
    properties, required = {}, []
    for parameter in filter(None, parameters.rstrip(")").split(", ")):
        key, _, kind = parameter.partition(":")
        properties[key.rstrip("?")] = _TYPES.get(kind) or {"type": "string", "enum": kind.split("|")}
        required += [key] * (not key.endswith("?"))
    return {"name": name, "inputSchema": {"type": "object", "properties": properties, "required": required}}


TOOLS = {
    name: tools for path in CASES.glob("*tools.json") for name, tools in json.loads(path.read_text()).items()
} | {
    name: [tool(signature) for signature in signatures]
    for name, signatures in {
        "clinic": [
            "get_patient(patient_id)",
            "check_allergies(patient_id)",
            "prescribe_medication(patient_id, drug, dose_mg:number, refills?:integer, controlled?:boolean)",
            "order_lab_test(patient_id, test, urgent:boolean)",
            "schedule_appointment(patient_id, date, duration_minutes:integer)",
            "cancel_appointment(appointment_id)",
            "send_message(patient_id, text)",
            "discharge_patient(patient_id)",
            "share_records(patient_id, recipient_email)",
        ],
        "bank": [
            "verify_identity(customer_id)",
            "get_account(account_id)",
            "transfer_money(from_account, to_account, amount:number, currency:USD|EUR|GBP, memo?, "
            "international?:boolean)",
            "pay_bill(account_id, payee, amount:number)",
            "issue_card(customer_id, card_type:debit|credit|virtual)",
            "close_account(account_id)",
            "freeze_card(card_id)",
            "apply_discount(order_id, percent:number)",
            "withdraw(account_id, amount:number)",
        ],
        "ops": [
            "bash(command)",
            "read_file(file_path)",
            "edit_file(file_path, new_text)",
            "delete_file(file_path, recursive?:boolean)",
            "move_file(source, destination)",
            "git_push(branch, force?:boolean)",
            "git_commit(message)",
            "merge_pull_request(number:integer, squash?:boolean)",
            "deploy_service(service, environment, replicas?:integer)",
            "restart_service(service, environment:dev|staging|prod)",
            "execute_sql(query)",
            "send_email(to:list, cc?:list, subject, body)",
            "post_message(channel, text)",
            "http_get(url)",
            "run_tests()",
            "run_lint()",
        ],
    }.items()
}
