"""SQL, read as every common dialect would read it. It is never run."""

from guardagent.kinds.sql.statements import Statements, is_sql_keyword
from guardagent.kinds.sql.tables import Tables

__all__ = ["Statements", "Tables", "is_sql_keyword"]
