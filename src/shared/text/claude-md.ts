/** The lines for CLAUDE.md. They are addressed to Claude, and each says what to do so that a failure does not happen. */
import type { Language } from '../format.ts'
import type { AdviceName, CheckCommand, Convention, FactName, Late, Prevention } from '../lessons.ts'
import { ticksAround } from '../markdown.ts'
import type { InstructionGroup } from '../results/failures.ts'
import { bilingual } from './bilingual.ts'
import { CONVENTION_TEXT } from './conventions.ts'

/** A checker's command, with it and its folder quoted. */
const placedEn = ({ command, folder, onFiles }: CheckCommand): string =>
  `${command}${folder && ` in ${folder}`}${onFiles ? ' on the files that you changed' : ''}`
const placedKo = ({ command, folder, onFiles }: CheckCommand): string =>
  `${folder && `${folder} 폴더에서 `}${onFiles ? '변경한 파일에 ' : ''}${command} 명령을`

const WORDS = bilingual(
  {
    check: (check: CheckCommand, late?: Late) =>
      late === 'next-turn'
        ? `Run ${placedEn(check)} before you say that a change is done, and before you commit.`
        : `Run ${placedEn(check)} before you commit${late ? ': a hook runs it too, and stops the commit' : ''}.`,
    link: (name: string, target: string) =>
      `${name} is a symbolic link to ${target}. Read and edit ${target} instead.`,
    generate: (command: string, before: string, error: string, commits: boolean) =>
      `When you change a source of generated code, run ${command}${commits ? ' and stage the files that it writes' : ''} before ${before}, which otherwise fails with ${error}.`,
    format: (formatter: CheckCommand) =>
      `After you edit, run ${placedEn(formatter)}, so that the format check passes.`,
    fixer: (fixer: CheckCommand) =>
      `It often fails on formatting and order, so first run ${placedEn(fixer)}.`,
    conventions: (each: string[]) => `To pass it the first time: ${each.join('; ')}.`,
    lineLength: (limit: string) => `keep lines within ${limit} characters`,
    rule: (name: string) => `follow its rule ${name}`,
    complaint: (said: string) => `avoid what it reports as ${said}`,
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
        'The shell is zsh, which stops a command when a pattern matches no file. Quote arguments that hold `*`, `?` or `[…]`, as in `--include="*.ts"`, and use `find` for files that may not exist.',
      'virtual-environment':
        'The system’s Python refuses `pip install`. Install packages into a virtual environment.',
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
      'absolute-folders':
        'The shell stays in the folder of the last `cd`, so a path from the project’s root can fail later. Give `cd` absolute paths, and `cd` to the root before a command that uses such paths.',
      'one-test-filter': '`cargo test` takes one test name. Put several after `--`: `cargo test -- one two`.',
      'utf8-output': 'Python cannot print all of Unicode in this console. Run it as `python -X utf8`.',
      'review-comment-route':
        'With `gh api`, one review comment is at `repos/{owner}/{repo}/pulls/comments/<id>`, without the pull request’s number. A reply goes to `repos/{owner}/{repo}/pulls/<number>/comments/<id>/replies`.',
      'merge-in-worktree':
        'In a worktree, run `gh pr merge` without `--delete-branch`, which fails when it tries to check out the base branch. Delete the branch afterwards.',
      'no-cov':
        'To run pytest without coverage, pass `--no-cov`. `-p no:cov` fails, because the project’s settings add `--cov`.',
      'no-broadcast':
        'Send a structured message, such as a shutdown request, to each teammate by name. SendMessage refuses it for `*`.',
      'long-waits':
        'Waiting for CI or a job outlasts the Bash timeout. Run a polling loop or a `watch` in the background, with `run_in_background`.',
      'not-powershell': 'The Bash tool runs Bash, also on Windows. Do not give it PowerShell commands.',
    } satisfies Record<AdviceName, string>,
  },
  {
    check: (check, late) =>
      `${late === 'next-turn' ? '작업이 끝났다고 말하거나 ' : ''}커밋하기 전에 ${placedKo(check)} 실행할 것.${late === 'hook' ? ' 오류가 남아 있으면 훅이 커밋을 막는다.' : ''}`,
    link: (name, target) => `${name} 파일은 ${target} 파일의 심볼릭 링크다. ${target} 파일을 읽고 수정할 것.`,
    generate: (command, before, error, commits) =>
      `생성 코드의 원본을 바꿨으면 ${before} 전에 ${command} 명령을 실행${commits ? '하고 생성된 파일을 스테이징' : ''}할 것. 그러지 않으면 ${error} 오류가 난다.`,
    format: (formatter) => `수정한 뒤에는 형식 검사를 통과하도록 ${placedKo(formatter)} 실행할 것.`,
    fixer: (fixer) => `형식과 정렬 때문에 자주 실패하니 ${placedKo(fixer)} 먼저 실행할 것.`,
    conventions: (each) => `한 번에 통과하려면: ${each.join('; ')}.`,
    lineLength: (limit) => `한 줄은 ${limit}자 이내로 쓸 것`,
    rule: (name) => `${name} 규칙을 지킬 것`,
    complaint: (said) => `${said} 지적이 나오지 않게 쓸 것`,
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
      'port-in-use': (name) =>
        `${name} 포트에는 서버가 이미 떠 있는 경우가 많다. 새로 띄우기 전에 확인할 것.`,
    },
    advice: {
      'set-upstream':
        '새 브랜치는 `git push -u origin HEAD`로 푸시할 것. 그냥 `git push` 하면 업스트림이 없어 실패한다.',
      'pull-first': '원격 브랜치가 앞서 있는 경우가 많다. 푸시하기 전에 `git pull --rebase`를 실행할 것.',
      'pull-rebase': '`git pull --rebase`로 가져올 것. 그냥 `git pull` 하면 브랜치가 갈라졌을 때 실패한다.',
      'protected-branch': '기본 브랜치는 보호되어 있다. 새 브랜치에 푸시하고 풀 리퀘스트를 열 것.',
      'quote-globs':
        '셸은 zsh라서 패턴에 맞는 파일이 없으면 명령이 중단된다. `*`, `?`, `[…]`가 든 인수는 `--include="*.ts"`처럼 따옴표로 감싸고, 없을 수도 있는 파일은 `find`로 찾을 것.',
      'virtual-environment': '시스템 Python에는 `pip install`을 할 수 없다. 패키지는 가상 환경에 설치할 것.',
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
      'absolute-folders':
        '셸은 마지막으로 `cd`한 폴더에 머물러서, 프로젝트 최상위 기준 경로가 나중에 실패할 수 있다. `cd`에는 절대 경로를 쓰고, 그런 경로를 쓰기 전에는 최상위로 `cd`할 것.',
      'one-test-filter':
        '`cargo test`는 테스트 이름을 하나만 받는다. 여러 개는 `cargo test -- one two`처럼 `--` 뒤에 쓸 것.',
      'utf8-output':
        '이 콘솔에서는 Python이 일부 유니코드 문자를 출력하지 못한다. `python -X utf8`로 실행할 것.',
      'review-comment-route':
        '`gh api`에서 리뷰 댓글 하나의 경로는 풀 리퀘스트 번호가 없는 `repos/{owner}/{repo}/pulls/comments/<id>`다. 답글은 `repos/{owner}/{repo}/pulls/<번호>/comments/<id>/replies`로 보낼 것.',
      'merge-in-worktree':
        '워크트리에서는 `gh pr merge`를 `--delete-branch` 없이 실행할 것. 그 옵션은 기준 브랜치를 체크아웃하려다 실패한다. 브랜치는 나중에 지울 것.',
      'no-cov':
        '커버리지 없이 pytest를 돌리려면 `--no-cov`를 쓸 것. 프로젝트 설정이 `--cov`를 붙여서 `-p no:cov`는 실패한다.',
      'no-broadcast':
        '종료 요청 같은 구조화된 메시지는 팀원마다 이름으로 보낼 것. SendMessage는 `*`로 보내면 거부한다.',
      'long-waits':
        'CI나 작업을 기다리면 Bash 제한 시간을 넘긴다. 폴링 반복문과 `watch`는 `run_in_background`로 백그라운드에서 실행할 것.',
      'not-powershell': 'Bash 도구는 Windows에서도 Bash를 실행한다. PowerShell 명령을 쓰지 말 것.',
    },
  },
)

/** Quotes a text as code, whatever backticks it holds. */
export function code(text: string): string {
  const [ticks, space] = [ticksAround(text, 1), text.includes('`') ? ' ' : '']
  return `${ticks}${space}${text}${space}${ticks}`
}

const quoted = ({ command, folder, onFiles }: CheckCommand): CheckCommand => ({
  command: code(command),
  folder: folder && code(`${folder}/`),
  onFiles,
})

function clauseOf(convention: Convention, language: Language): string {
  const words = WORDS[language]
  switch (convention.kind) {
    case 'known':
      return CONVENTION_TEXT[language][convention.name]
    case 'line-length':
      return words.lineLength(convention.limit)
    case 'rule':
      return words.rule(code(convention.name))
    case 'complaint':
      return words.complaint(code(convention.said))
  }
}

function sentenceOf(
  { lesson, error, conventions = [], fixer, late }: Prevention,
  language: Language,
): string {
  const words = WORDS[language]
  switch (lesson.kind) {
    case 'check':
      return [
        words.check(quoted(lesson), late),
        // The checker's folder has just been named, and the fixer's is the same.
        fixer && words.fixer(quoted({ ...fixer, folder: '' })),
        conventions.length && words.conventions(conventions.map((each) => clauseOf(each, language))),
      ]
        .filter(Boolean)
        .join(' ')
    case 'format':
      return words.format(quoted(lesson))
    case 'instead':
      return words.instead(code(lesson.command), code(lesson.failed), error && code(error))
    case 'first':
      return words[lesson.generates ? 'generate' : 'first'](
        code(lesson.command),
        code(lesson.before),
        code(error!),
        lesson.before.startsWith('git commit'),
      )
    case 'link':
      return words.link(code(lesson.name), code(lesson.target))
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
