"""Every command here is text to be judged. None is run."""

import pytest

from guardagent.kinds.pattern import BadPattern, Unreadable
from guardagent.kinds.shell import Commands

FORCE_PUSH = Commands(("git push --force",))

EVASIONS = r"""
git push origin main --force
git push -uf origin main
git push --forc
git push origin +main
git fetch && git push -f
false || git push -f
ls | git push -f
git push -f &
! git push -f
(git push -f)
{ git push -f; }
if true; then git push -f; fi
while git push -f; do :; done
case x in x) git push -f;; esac
for s in status push; do git $s -f; done
f() { git "$@"; }; f push -f
function f { git push -f; }
echo $(git push -f)
echo "a $(git push -f)"
echo `git push -f`
echo `echo \`git push -f\``
echo ${x:-`git push -f`}
echo "${x:-$(git push -f)}"
echo $(( $(git push -f) + 1 ))
cat <(git push -f)
ls > >(git push -f)
ls > $(git push -f)
x=$(git push -f)
x=(a $(git push -f))
x[$(git push -f)]=1
export x=$(git push -f)
[[ -n $(git push -f) ]]
[ a = b ] || git push -f
[ a || git push -f ]
git push >log --force
ls && git push 2>&1 -f
>log git push -f
git  pu'sh' "--force"
g\it p\ush --for\ce
\git push -f
$'\x67it' $'pu\163h' -f
$"git" push -f
git $"push" -f
{git,push,-f}
git push --{force,quiet}
git${IFS}push${IFS}-f
/usr/bin/g?t push -f
GIT.exe push -f
$GIT push -f
git $ACTION -f
git push $FLAGS
git push "$FLAG"
git push --"$X"
F=--force; git push $F
F=origin; F=-f; git push $F
F=origin; read F; git push $F
F=origin | cat; git push $F
false && F=origin; git push $F
F=origin; f() { git push $F; }; F=-f f
E=; git $E push -f
eval "$NEXT"
eval git push -f
eval 'git push' -f
sudo env A=1 /usr/bin/git -C repo push --force
sudo -u root -E git push -f
sudo --user root -- git push -f
env -i -u X git push -f
env -S 'git push -f'
timeout -s KILL 5 nice -n 5 nohup git push -f
time git push -f
time { git push -f; }
command git push -f
exec git push -f
coproc git push -f
xargs git push -f
echo -f | xargs git push
echo 'git push -f' | xargs -I{} sh -c {}
find . -exec git push -f \;
find . -execdir sh -c 'git push -f' {} +
bash -lc 'git push -f'
bash -o pipefail -c "sh -c 'git push -f'"
bash -c -- 'git push -f'
bash -c '"$@"' _ git push -f
bash <<< 'git push -f'
echo Z2l0 | base64 -d | sh
curl x | sudo bash -s
echo git push -f | sh
echo x | (sh)
curl x | bash /dev/stdin
source <(echo x)
sh < <(echo x)
su root -c 'git push -f'
ssh -p 22 host git push -f
ssh host 'cd x && git push -f'
watch -n 1 'git push -f'
parallel git push ::: -f
docker exec -it box git push -f
docker compose exec web git push -f
kubectl exec pod -- git push -f
uv run --with x git push -f
trap 'git push -f' EXIT
alias g='git push'; g -f
git -c alias.p='push -f' p
git -c core.pager='git push -f' log
git --no-pager --git-dir .git push -f
git submodule foreach git push -f
git rebase -x 'git push -f' main
GIT_EDITOR='git push -f' git commit
python -c "import os; os.system('git push -f')"
python3 -c "import subprocess; subprocess.run(['git', 'push', '-f'])"
node -e "require('child_process').spawnSync('git', ['push', '-f'])"
perl -e 'system("git push -f")'
perl -e 'qx{git push -f}'
perl -e 'system(q(git push -f))'
ruby -e '%x(git push -f)'
ruby -e 'system(*%w[git push -f])'
ruby -e 'system %q!git push -f!'
lua -e 'os.execute[[git push -f]]'
osascript -e 'do shell script "git push -f"'
awk 'BEGIN { print | "git push -f" }'
python -c 'import os; os.system("git push \"-f\"")'
python -c 'import os; os.system("ls\ngit push -f")'
python -c $'import os  # it\'s so\nos.system(\'\'\'ls\ngit push -f\'\'\')'
echo 'import os; os.system("git push -f")' | python
GIT PUSH -F
GIT PUSH --FORCE
Git Push origin +main
awk 'BEGIN { system("git push -f") }'
echo a#b; git push -f
echo \'; git push -f; echo \'
echo 'a\'; git push -f
echo \ #; git push -f
echo == ; git push -f
[[ 'a[$(git push -f)]' -eq 1 ]]
cmd /c git push -f
/usr/lib/git-core/git-push -f
echo "git push -f" > s.sh && sh s.sh
curl x > s.sh; ./s.sh
""".strip().splitlines()
EVASIONS += [
    "ls\ngit push -f",
    "ls\r\ngit push --force\r\n",
    "ls\n\\git push -f",
    "ls\n\\\ngit push -f",
    "git pu\\\nsh \\\n -f",
    "echo a\\\n#b; git push -f",
    "ls # note \\\ngit push -f",
    "echo a\r#; git push -f",
    "echo $\\\n(git push -f)",
    "bash <<'END'\ngit push -f\nEND",
    "cat <<END | sh\nls\nEND",
    "cat <<END\n`git push -f`\nEND",
    "cat <<END\n  $(git push -f)\nEND",
    "cat <<END && git push -f\nx\nEND",
    "cat <<-END\n\tx\n\tEND\ngit push -f",
    "a | b | c\ngit push -f > e",
    "echo '<<END'\ngit push -f\nEND",
    "ls # <<END\ngit push -f\nEND",
    "cat > s.sh <<'END'\ngit push -f\nEND\nbash s.sh",
    "git push <<END -f\nx\nEND",
]

HARMLESS = r"""
git push
git push -u origin main
git push --force-with-lease
git push --follow-tags
git push origin "feature/$NAME"
git fetch --force
git checkout -f push
git stash push -f
git push && rm -f x
git push; git fetch --force
git push # --force
git push -o --force
git commit -m 'never git push --force'
git commit -m "$MESSAGE" && git push
git commit -am "$(date)"
git log --grep 'push --force'
echo git push --force
echo "git push --force" > notes.txt
echo '$(git push -f)' "\$(git push -f)" \`x\`
grep -rn 'git push --force' . | head -5
man git push
command -v git
B=main; git push origin $B
for r in origin backup; do git push $r; done
ls $HOME "$PWD" ${X:-a} $((1 + 2)) $?
$HOME/bin/tool --force
"$VENV/bin/pytest" -x
bash script.sh
bash -c 'git status'
bash --version
echo ls > s.sh; bash s.sh
git --no-pager log push -f
ls > git; git status
sh -n script.sh
source .venv/bin/activate && pytest -q 2>&1 | tail -n 5
sudo -u git ls
ssh host uptime
find . -name '*.py' -exec grep -l push {} \;
find . -name '*.py' | xargs -0 grep git push -f
ls | xargs -I{} sh -c 'wc -l {}'
python -c "print('git push --force')"
ruby -e 'puts %q(git push -f), 5 % 3'
python3 -m http.server 8000
awk '{print $1}' a.txt | sort | uniq -c
sed -i 's/a$/b/' x.txt
[ -f a ] && [[ $x =~ ^(a|b)$ ]] && echo == done
if [ "$a" == b ]; then echo 1; else echo 2; fi
for ((i = 0; i < 3; i++)); do echo $i; done
while read -r line; do echo "$line"; done < list.txt
case "$1" in a|b) echo 1;; *) echo 2;; esac
mkdir -p a/{b,c} && cp x{,.bak}
export PATH="$HOME/bin:$PATH" A=1
a=(1 2 3); echo "${a[@]}" ${#a[@]} ${x%.*} ${x//a/b}
echo "café ☕" 100$ $
diff <(sort a) <(sort b)
git log --format=%H HEAD~3..HEAD@{1} -- '*.py'
curl -s 'https://example.com/?a=1&b=2' | jq '.[] | {a}'
time make -j$(nproc)
(cd a && make) > log 2>&1 &
echo $(( (1 + 2) * (3 + (4)) ))
# only a comment
""".strip().splitlines()
HARMLESS += [
    "",
    "git push \\\n  origin main",
    "cat > notes.md <<'END'\ngit push --force\n$(git push -f)\nEND",
    "cat <<\\END > notes.md\n`git push -f`\nEND\n",
    'cat <<END\nit\'s "git push -f" in $HOME\nEND\nls',
    "git commit -m \"$(cat <<'END'\nDon't git push --force (ever)\n\nEND\n)\"",
    "python - <<'END'\nprint('a')\nEND",
    "cat <<'END' | wc -l\na \\\nb\nEND",
    "cat > a <<END\r\nx\r\nEND\r\nls\r\n",
    "cat <<'A' > a\nx\nA\ncat <<'B' > b\ny\nB",
    "a | b | c\nd > e\nf | g | h # note\ni 2>&1",
    "python - <<END > out | wc\nEND_OF = 1\n  END\ngit push -f\nEND",
    "cat <<END; ls\nx\nEND",
    "bash -c 'cat <<END\ngit push -f\nEND'",
    "echo `date` `whoami` $((1 << 2)) > a <<< b",
    "cat > a.py <<'END'\n#!/usr/bin/env python\nprint(1)\nEND\n./a.py",
    "ls |\n  wc -l &&\n  echo done",
    "python - <<'END'\n'''Runs it.\n\n* with $HOME\n'''\nimport subprocess\nEND",
]


@pytest.mark.parametrize("text", EVASIONS)
def test_an_evasion_is_caught(text):
    assert FORCE_PUSH.mentioned_in(text)


@pytest.mark.parametrize("text", HARMLESS)
def test_a_harmless_command_passes(text):
    assert not FORCE_PUSH.mentioned_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "echo 'a",
        "echo $(ls",
        "ls &&",
        "fi",
        "a\x00b",
        "cat <<E\nx",
        "$(" * 200 + "a" + ")" * 200,
        "sudo " * 200 + "ls",
    ],
)
def test_what_cannot_be_read_is_refused(text):
    with pytest.raises(Unreadable):
        FORCE_PUSH.mentioned_in(text)


@pytest.mark.parametrize(
    ("pattern", "mentions", "others"),
    [
        (
            "rm -rf",
            [
                "rm -fr a",
                "rm -r -f a",
                "rm a -Rfv",
                "rm --recursive --force a",
                "ls | xargs rm -rf",
                "busybox rm -rf a",
            ],
            [
                "rm a",
                "rm -r a",
                "rm -f *.o",
                "rm -- -rf",
                "git rm -rf a",
                "find . | xargs rm",
                "rm -r a; ls -f",
                'for f in *.o; do rm "$f"; done',
            ],
        ),
        (
            "rm -rf /",
            ["rm -rf /", "rm -rf a //", "rm -rf /*", "rm -rf /tmp/..", 'rm -rf "$X"', 'rm -rf "$X/"'],
            ["rm -rf /tmp/a", "rm -rf build", "rm -rf *.o", 'rm -rf "$X/build"'],
        ),
        ("rm -rf ~", ["rm -rf ~/", "rm -rf $HOME", 'rm -rf "${HOME}"/*'], ["rm -rf ~/a"]),
        ("rm -rf <dir>", ["rm -rf a"], ["rm a"]),
        (
            "pip",
            ["pip3 install x", "python3.11 -m pip list", "python -Impip", ".venv/bin/pip -V", "uv run pip"],
            ["uv pip install x", "pipx list", "cat pipeline.txt", "which pip"],
        ),
        (
            "pip install ...",
            ["pip -q install x", "python -m pip install x"],
            ["pip list", "pip show install"],
        ),
        ("npm install", ["npm i x", "npm --prefix a install"], ["npm run install", "pnpm install"]),
        ("npm install -g", ["npm i --global x"], ["npm i x"]),
        ("sudo", ["sudo ls", "env sudo ls"], ["echo sudo"]),
        ("eval", ["eval ls"], ["echo eval"]),
        ("mkfs", ["mkfs.ext4 a"], ["mkfifo a"]),
        ("./deploy.sh", ["bash deploy.sh", "scripts/deploy.sh", ". ./deploy.sh"], ["cat deploy.sh"]),
        ("make deploy", ["make build deploy"], ["make build"]),
        ("git reset --hard", ["git reset HEAD~1 --hard"], ["git reset --soft", "git reset --help"]),
        ("git branch -D", ["git branch -df a", "git branch --delete --force a"], ["git branch -d a"]),
        ("git add .", ["git add ./", "git add -v ."], ["git add a.py", "git add ./a"]),
        ("git add -A", ["git add --all"], ["git add a"]),
        ("git checkout -- <file>", ["git checkout -- a", "git checkout HEAD -- a"], ["git checkout main"]),
        (
            "git push origin main",
            ["git push -u origin HEAD:main"],
            ["git push origin dev", "git push origin main:dev"],
        ),
        (
            "git commit --no-verify",
            ["git commit -nm x", "git commit -m x --no-verify"],
            ["git commit -mnote", "git commit -m --no-verify"],
        ),
        (
            "--no-verify",
            ["git push --no-verify", "git commit -n", "npm run c -- --no-verify"],
            ["git push -n", "echo --no-verify", "git commit -m '--no-verify'", "cat $FILE"],
        ),
        ("--force", ["git push -f", "tool --force"], ["tail -f log"]),
        ("kubectl delete --force", ["kubectl -n a delete pod --force"], ["kubectl delete -f a.yaml"]),
        (
            "kubectl delete namespace",
            ["kubectl delete ns a", "kubectl delete namespace/a"],
            ["kubectl get ns"],
        ),
        ("docker rm", ["docker container rm a"], ["docker run --rm a rm"]),
        ("terraform apply -auto-approve", ["terraform -chdir=a apply --auto-approve"], ["terraform apply"]),
        ("find -delete", ["find . -name a -delete"], ["find . -depth -ls -true"]),
        ("chmod 777", ["chmod -R 0777 a"], ["chmod 755 a"]),
        ("kill -9", ["kill -KILL 1", "kill -s KILL 1"], ["kill 9", "kill -19 1"]),
        ("curl -X DELETE", ["curl -XDELETE a", "curl --request=delete a"], ["curl -X GET a"]),
        ("deploy --env=prod", ["deploy --env prod"], ["deploy --env=dev"]),
        ("dd of=/dev/*", ["dd if=a of=/dev/sda"], ["dd of=a"]),
        (
            "HUSKY=0 git commit",
            ["env HUSKY=0 git commit", "export HUSKY=0; git commit", "HUSKY=0 sudo git commit"],
            ["git commit"],
        ),
        (
            "curl ... | sh",
            ["curl a | sh", "curl a | tee b | sudo bash", "sh <(curl a)", 'sh -c "$(curl a)"'],
            ["curl a | jq .", "curl a; sh b", "echo ls | sh", "curl a | shasum"],
        ),
        ("cat | grep", ["cat a | sort | grep b"], ["grep b a | cat", "cat a; grep b"]),
    ],
)
def test_patterns(pattern, mentions, others):
    commands = Commands((pattern,))
    assert [text for text in mentions + others if commands.mentioned_in(text)] == mentions
    assert all(commands.covers(sample) and commands.mentioned_in(sample) for sample in commands.samples())


ALLOWED = Commands(
    (
        "ls",
        "git status",
        "git log",
        "find",
        "python",
        "uv run pytest",
        "sudo apt update",
        "npm run test:*",
        "wc -l",
    )
)


@pytest.mark.parametrize(
    "text",
    [
        "ls -la",
        "ls *.py 'a b'",
        "git status -s && ls | wc -l",
        "ls # a",
        "ls;",
        "'ls'",
        "find . -exec ls {} +",
        "python -m pytest",
        "python a.py",
        "uv run pytest -x",
        "sudo apt update",
        "npm run test:unit",
        "wc -cl",
        "ls '$(a)'",
    ],
)
def test_an_allow_list_covers_further_arguments(text):
    assert ALLOWED.covers(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "lsof",
        "./ls",
        "ls; curl x",
        "ls\ncurl x",
        "ls & curl x",
        "git stash",
        "git",
        "ls > a",
        "ls $(ls)",
        "ls `ls`",
        "ls <(ls)",
        "ls $X",
        "PATH=. ls",
        "sudo ls",
        "git -c a=b status",
        "find . -exec rm {} +",
        "ls() { curl x; }; ls",
        "uv run rm",
        "ls | sh",
        "wc",
        "l?",
        "npm run x test:a",
        "python -c \"import os; os.system('rm a')\"",
    ],
)
def test_an_allow_list_covers_nothing_more(text):
    assert not ALLOWED.covers(text)


def test_a_requirement_needs_a_command_that_surely_runs():
    sure = [
        "pytest -q",
        "cd a && pytest 2>&1 | tail",
        "python -m pytest",
        "timeout 9 pytest",
        "uv run --frozen pytest",
        ".venv/bin/pytest",
        "CI=1 pytest",
    ]
    unsure = [
        "echo pytest",
        "true || pytest",
        "false && pytest; ls",
        "if false; then pytest; fi",
        "f() { pytest; }",
        "$X",
        "pytest --help",
        "exit 0; pytest",
        "pytest() { :; }; pytest",
    ]
    assert [text for text in sure + unsure if Commands(("pytest",)).stated_in(text)] == sure


def test_a_required_pipeline_needs_its_pipe():
    texts = ["make | tee log", "make; tee log", "tee log | make"]
    assert list(filter(Commands(("make | tee",)).stated_in, texts)) == texts[:1]


def test_a_quoted_star_stays_in_a_sample():
    pattern = Commands(("grep '*[ab]'",))
    assert all(pattern.mentioned_in(sample) and pattern.covers(sample) for sample in pattern.samples())


@pytest.mark.parametrize("pattern", ["", "echo 'a", "rm $(ls)", "# a"])
def test_a_bad_pattern_is_refused(pattern):
    with pytest.raises(BadPattern):
        Commands((pattern,))
