"""Every finding in a body of mature code, with its lines, for reading. Then their rate.

    python benchmarks/review_alarms.py [FOLDER...]

With no folder, it uses the standard library. `pip install --no-deps --target FOLDER NAME...` makes a corpus.
"""

import sys
import sysconfig
from pathlib import Path

from guardagent.review.discovery import python_files
from guardagent.review.formats import as_text
from guardagent.review.project import review_paths

if __name__ == "__main__":
    folders = list(map(Path, sys.argv[1:] or [sysconfig.get_path("stdlib")]))
    findings = review_paths(folders).findings
    for finding in findings:
        lines = Path(finding.path).read_text(errors="replace").split("\n")
        print(
            as_text([finding]), *lines[max(finding.line - 3, 0) : finding.line + 4], sep="\n  | ", end="\n\n"
        )
    total = sum(file.read_bytes().count(b"\n") for folder in folders for file in python_files(folder))
    print(f"{len(findings)} findings in {total:,} lines: {len(findings) * 20_000 / total:.2f} in 20,000")
