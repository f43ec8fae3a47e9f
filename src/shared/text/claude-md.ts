/** The lines for CLAUDE.md. They are addressed to Claude, and each says what to do so that a failure does not happen. */
import type { Language } from '../format.ts'
import type { AdviceName, FactName, Prevention } from '../lessons.ts'
import { ticksAround } from '../markdown.ts'
import type { InstructionGroup } from '../results/failures.ts'
import { bilingual } from './bilingual.ts'

interface Where {
  folder?: string
  onFiles: boolean
}

const whereEn = ({ folder, onFiles }: Where): string =>
  `${folder ? ` in ${folder}` : ''}${onFiles ? ' on the files that you changed' : ''}`
const whereKo = ({ folder, onFiles }: Where): string =>
  `${folder ? `${folder} 폴더에서 ` : ''}${onFiles ? '변경한 파일에 ' : ''}`

const WORDS = bilingual(
  {
    check: (command: string, where: Where, inHook: boolean) =>
      `Run ${command}${whereEn(where)} before you commit${inHook ? ': a git hook runs it too, and stops the commit' : ', and fix what it reports'}.`,
    format: (command: string, where: Where) =>
      `After you edit, run ${command}${whereEn(where)}, so that the format check passes.`,
    inTests:
      'Most of its errors are in tests: when you change a type, update the tests and fixtures that use it.',
    reports: (errors: string[]) =>
      `Write code that avoids what it has rejected before: ${errors.join('; ')}.`,
    folder: (command: string, folder: string) =>
      `Run ${command} from ${folder || 'the project’s root folder'}, and \`cd\` there in the same command.`,
    sandbox: (command: string) =>
      `${command} fails inside the sandbox here. Ask to run it outside the sandbox on the first try.`,
    instead: (command: string, failed: string, error?: string) =>
      `Use ${command} instead of ${failed}${error ? `, which fails here with ${error}` : ''}.`,
    first: (command: string, before: string, error: string) =>
      `Run ${command} before ${before}, which otherwise fails with ${error}.`,
    noFlag: (command: string, flag: string) =>
      `Do not pass ${flag} to ${command}: that option is rejected here.`,
    slow: (command: string) =>
      `${command} outlasts the Bash timeout. Run it in the background, or with a longer timeout.`,
    missing: {
      program: (name: string) =>
        `${name} is not on the PATH here. Do the job another way, or ask before you install it.`,
      module: (name: string) =>
        `The system’s Python has no ${name} module. Do not import it in one-off scripts.`,
      script: (name: string) =>
        `There is no ${name} script. Look up the scripts in \`package.json\` before you run one.`,
      skill: (name: string) => `There is no ${name} skill. Do that work directly, without the Skill tool.`,
    },
    fact: {
      'large-file': (name: string) =>
        `${name} is too large to read whole. Search it, or read it with an offset and a limit.`,
      ignored: (name: string) => `Git ignores ${name}. Leave it out of \`git add\`, which fails on it.`,
      'package-script': (name: string) =>
        `Not every package has a ${name} script. Look in its \`package.json\` before you run that with \`--filter\`.`,
      symlink: (name: string) => `${name} is a symbolic link. Edit the file that it points to.`,
      'port-in-use': (name: string) =>
        `A server is often running on port ${name} already. Check for it before you start another.`,
    } satisfies Record<FactName, unknown>,
    advice: {
      'set-upstream':
        'Push a new branch with `git push -u origin HEAD`; a plain `git push` fails for lack of an upstream.',
      'pull-first': 'The remote branch is often ahead. Run `git pull --rebase` before you push.',
      'pull-rebase':
        'Pull with `git pull --rebase`; a plain `git pull` fails here when the branches have diverged.',
      'protected-branch': 'The main branch is protected. Push to a new branch and open a pull request.',
      'quote-globs':
        'The shell is zsh. Quote every argument that has `*`, `?` or `[…]` in it, unless it should match files.',
      'virtual-environment':
        'The system’s Python refuses `pip install`. Install packages into a virtual environment.',
      'no-search-tools':
        'The Grep and Glob tools cannot start `rg` here. Search with `grep` and `find` in Bash.',
      'not-fish':
        'The Bash tool does not run fish. Write `a && b`, `$(command)`, `NAME=value` and `for …; do …; done`, never `and`, `(command)`, `set NAME` or `end`.',
      'enter-worktree': 'In a background session, call EnterWorktree before the first edit.',
      'push-tag': 'Push the tag (`git push origin <tag>`) before `gh release create`.',
      'typed-fields':
        'With `gh api`, pass numbers and booleans with `-F`. `-f` sends them as strings, which GitHub rejects.',
      'edit-by-api':
        '`gh pr edit` fails here with a “Projects (classic)” error. Use `gh api -X PATCH repos/{owner}/{repo}/pulls/<number>`.',
      'own-pull-request':
        '`gh` is logged in as the author of our pull requests, so it cannot approve them or request changes. Use `gh pr review --comment`.',
      'bsd-tools':
        "This is macOS, without GNU options. Use `cat -et` for `cat -A`, `grep -E` for `grep -P`, and `sed -i ''` for `sed -i`.",
      'no-timeout': 'There is no `timeout` command here. Set the Bash tool’s own timeout instead.',
      'zsh-words':
        'The shell is zsh. Do not name a variable `status`, and quote words that start with `=`, as in `echo "==="`.',
      'absolute-folders': 'The shell stays in the folder of the last `cd`. Give `cd` absolute paths.',
      'no-heredocs':
        'Here-documents fail in the sandbox. Pass text in quotes, as in `git commit -m "…"`, or in a file.',
      'one-test-filter': '`cargo test` takes one test name. Put several after `--`: `cargo test -- one two`.',
      'utf8-output': 'Python cannot print all of Unicode in this console. Run it as `python -X utf8`.',
      'not-powershell': 'The Bash tool runs Bash, also on Windows. Do not give it PowerShell commands.',
    } satisfies Record<AdviceName, string>,
  },
  {
    check: (command, where, inHook) =>
      `커밋하기 전에 ${whereKo(where)}${command} 명령을 실행하고, 보고된 문제를 고칠 것.${inHook ? ' 남아 있으면 git 훅이 커밋을 막는다.' : ''}`,
    format: (command, where) =>
      `수정한 뒤에는 형식 검사를 통과하도록 ${whereKo(where)}${command} 명령을 실행할 것.`,
    inTests: '오류는 대부분 테스트에서 난다. 타입을 바꾸면 그 타입을 쓰는 테스트와 픽스처도 함께 고칠 것.',
    reports: (errors) => `전에 걸렸던 다음 항목은 처음부터 피할 것: ${errors.join('; ')}.`,
    folder: (command, folder) =>
      `${command} 명령은 ${folder || '프로젝트 최상위'} 폴더에서 실행할 것. 같은 명령 안에서 \`cd\`로 이동할 것.`,
    sandbox: (command) =>
      `${command} 명령은 샌드박스 안에서 실패한다. 처음부터 샌드박스 밖에서 실행하도록 요청할 것.`,
    instead: (command, failed, error) =>
      `${failed} 대신 ${command} 명령을 쓸 것.${error ? ` 그러지 않으면 ${error} 오류가 난다.` : ''}`,
    first: (command, before, error) =>
      `${before} 전에 ${command} 명령을 먼저 실행할 것. 그러지 않으면 ${error} 오류가 난다.`,
    noFlag: (command, flag) => `이 환경에서 ${command} 명령은 ${flag} 옵션을 받지 않으니 쓰지 말 것.`,
    slow: (command) =>
      `${command} 명령은 Bash 제한 시간을 넘긴다. 백그라운드로 실행하거나 제한 시간을 늘릴 것.`,
    missing: {
      program: (name) =>
        `이 환경의 PATH에는 ${name} 명령이 없다. 다른 방법을 쓰거나, 설치하기 전에 물어볼 것.`,
      module: (name) => `시스템 Python에는 ${name} 모듈이 없다. 일회용 스크립트에서 임포트하지 말 것.`,
      script: (name) =>
        `${name} 스크립트는 없다. 스크립트를 실행하기 전에 \`package.json\`에서 이름을 확인할 것.`,
      skill: (name) => `${name} 스킬은 없다. Skill 도구를 쓰지 말고 직접 처리할 것.`,
    },
    fact: {
      'large-file': (name) =>
        `${name} 파일은 너무 커서 한 번에 읽을 수 없다. 검색하거나 offset과 limit을 지정해 읽을 것.`,
      ignored: (name) => `${name} 경로는 git이 무시한다. \`git add\`가 실패하니 넣지 말 것.`,
      'package-script': (name) =>
        `${name} 스크립트가 없는 패키지도 있다. \`--filter\`로 실행하기 전에 그 패키지의 \`package.json\`을 확인할 것.`,
      symlink: (name) => `${name} 파일은 심볼릭 링크다. 링크가 가리키는 파일을 수정할 것.`,
      'port-in-use': (name) =>
        `${name} 포트에는 서버가 이미 떠 있는 경우가 많다. 새로 띄우기 전에 확인할 것.`,
    },
    advice: {
      'set-upstream':
        '새 브랜치는 `git push -u origin HEAD`로 푸시할 것. 그냥 `git push` 하면 업스트림이 없어 실패한다.',
      'pull-first': '원격 브랜치가 앞서 있는 경우가 많다. 푸시하기 전에 `git pull --rebase`를 실행할 것.',
      'pull-rebase': '`git pull --rebase`로 가져올 것. 그냥 `git pull` 하면 브랜치가 갈라졌을 때 실패한다.',
      'protected-branch': '기본 브랜치는 보호되어 있다. 새 브랜치에 푸시하고 풀 리퀘스트를 열 것.',
      'quote-globs': '셸은 zsh다. 파일 패턴이 아닌 인수에 `*`, `?`, `[…]`가 있으면 따옴표로 감쌀 것.',
      'virtual-environment': '시스템 Python에는 `pip install`을 할 수 없다. 패키지는 가상 환경에 설치할 것.',
      'no-search-tools':
        '이 환경에서는 Grep과 Glob 도구가 `rg`를 실행하지 못한다. Bash에서 `grep`과 `find`로 검색할 것.',
      'not-fish':
        'Bash 도구는 fish 셸이 아니다. `and`, `(명령)`, `set NAME`, `end` 대신 `a && b`, `$(명령)`, `NAME=값`, `for …; do …; done`을 쓸 것.',
      'enter-worktree': '백그라운드 세션에서는 처음 수정하기 전에 EnterWorktree를 호출할 것.',
      'push-tag': '`gh release create` 전에 태그를 먼저 푸시할 것(`git push origin <태그>`).',
      'typed-fields':
        '`gh api`에서 숫자와 불리언은 `-F`로 넘길 것. `-f`는 문자열로 보내서 GitHub가 거부한다.',
      'edit-by-api':
        '`gh pr edit` 명령은 “Projects (classic)” 오류로 실패한다. `gh api -X PATCH repos/{owner}/{repo}/pulls/<번호>`를 쓸 것.',
      'own-pull-request':
        '`gh`는 풀 리퀘스트 작성자 계정으로 로그인되어 있어 승인이나 변경 요청을 할 수 없다. `gh pr review --comment`를 쓸 것.',
      'bsd-tools':
        "macOS라 GNU 옵션이 없다. `cat -A` 대신 `cat -et`, `grep -P` 대신 `grep -E`, `sed -i` 대신 `sed -i ''`를 쓸 것.",
      'no-timeout': '이 환경에는 `timeout` 명령이 없다. Bash 도구의 제한 시간을 지정할 것.',
      'zsh-words':
        '셸은 zsh다. 변수 이름으로 `status`를 쓰지 말고, `=`로 시작하는 단어는 `echo "==="`처럼 따옴표로 감쌀 것.',
      'absolute-folders': '셸은 마지막으로 `cd`한 폴더에 머문다. `cd`에는 절대 경로를 쓸 것.',
      'no-heredocs': '샌드박스에서는 히어독이 실패한다. `git commit -m "…"`처럼 따옴표나 파일로 넘길 것.',
      'one-test-filter':
        '`cargo test`는 테스트 이름을 하나만 받는다. 여러 개는 `cargo test -- one two`처럼 `--` 뒤에 쓸 것.',
      'utf8-output':
        '이 콘솔에서는 Python이 일부 유니코드 문자를 출력하지 못한다. `python -X utf8`로 실행할 것.',
      'not-powershell': 'Bash 도구는 Windows에서도 Bash를 실행한다. PowerShell 명령을 쓰지 말 것.',
    },
  },
)

/** Quotes a text as code, whatever backticks it holds. */
export function code(text: string): string {
  const [ticks, space] = [ticksAround(text, 1), text.includes('`') ? ' ' : '']
  return `${ticks}${space}${text}${space}${ticks}`
}

function sentenceOf({ lesson, errors, inHook, inTests, folder }: Prevention, language: Language): string {
  const [words, quoted] = [WORDS[language], errors.map(code)]
  const where = (onFiles: boolean): Where => ({ onFiles, folder: folder && code(`${folder}/`) })
  switch (lesson.kind) {
    case 'check': {
      const run = words.check(code(lesson.command), where(lesson.onFiles), !!inHook)
      return [run, quoted.length && words.reports(quoted), inTests && words.inTests].filter(Boolean).join(' ')
    }
    case 'format':
      return words.format(code(lesson.command), where(lesson.onFiles))
    case 'instead':
      return words.instead(code(lesson.command), code(lesson.failed), quoted[0])
    case 'first':
      return words.first(code(lesson.command), code(lesson.before), quoted[0]!)
    case 'no-flag':
      return words.noFlag(code(lesson.command), code(lesson.flag))
    case 'slow':
      return words.slow(code(lesson.command))
    case 'missing':
      return words.missing[lesson.what](code(lesson.name))
    case 'fact':
      return words.fact[lesson.what](code(lesson.name))
    case 'folder':
      return words.folder(code(lesson.command), lesson.folder && code(`${lesson.folder}/`))
    case 'sandbox':
      return words.sandbox(code(lesson.command))
    case 'advice':
      return words.advice[lesson.name]
  }
}

export const failureLine = (prevention: Prevention | null, language: Language): string | null =>
  prevention && `- ${sentenceOf(prevention, language)}`

/** A rule is pasted as it was said. A request has no line, because its slash command costs no context. */
export const instructionLine = ({ said, slashCommand }: InstructionGroup): string | null =>
  slashCommand ? null : `- ${said.replace(/^[-*•]\s+/, '').replace(/\s+/g, ' ')}`
