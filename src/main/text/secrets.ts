/**
 * Hides passwords and keys in text that leaves the app.
 *
 * A password has no shape of its own, so it is recognised by what stands around it. The clearer the
 * surroundings are, the less the value must look like a password. After `DB_PASSWORD=` any value is
 * hidden. In "the password for staging is hunter22", only a word that mixes letters and digits is.
 * That keeps "the password is wrong", commit hashes and paths readable. Patterns always miss
 * something, so callers should first leave out all text that they do not need.
 */
import {
  isExpression,
  isIdentifier,
  isOrdinaryCjk,
  isOrdinaryWord,
  isPathOrAddress,
  isReference,
  looksGenerated,
  looksLikePassword,
  namesCredential,
} from './secret-values.ts'

export const MASK = '•••'
const { raw } = String

/** Each pattern captures the candidate as `value`. Every repeat before it is bounded, to keep the time linear. */
interface Rule {
  pattern: RegExp
  isSecret: (value: string, quoted: boolean) => boolean
}

const rule = (source: string, isSecret: Rule['isSecret'] = () => true, flags = 'i'): Rule => ({
  pattern: new RegExp(source, `dg${flags}`),
  isSecret,
})

const QUOTED = raw`\\?"[^"\n]{1,400}"|'[^'\n]{1,400}'|\x60[^\x60\n]{1,400}\x60|“[^”\n]{1,400}”|「[^」\n]{1,400}」`
/** An unquoted value is ASCII or its full-width form, because Korean and Japanese attach the next word without a space. */
const BARE = raw`["']?[!#-&(-_a-~０-９Ａ-Ｚａ-ｚ＠＃＿]+`
const VALUE = `(?<value>${QUOTED}|${BARE})`
const ARGUMENT = raw`(?<value>${QUOTED}|[^\s"'\x60-][^\s"'\x60]*)`
/** This matches the other arguments of the same command. */
const ARGUMENTS = raw`(?: [^\n|;&]{0,200}?)? `

const PASSWORD = raw`pass(?:word|wd|phrase|code)|(?<![a-z]|--- )(?:pass|pwd?|psk|pin)`
const PASSWORD_CJK =
  '비밀 ?번호|비번|암호(?!화)|패스워드|パスワード|パスフレーズ|暗証番号|合言葉|(?<![ァ-ー])パス(?=[は:：])|密[码碼]'
const KEY = raw`secret|token|credentials?|(?:api|access|secret|private|license|master|account|app|auth|signing|encryption|service)[ _-]?key|_key|_auth`
const KEY_CJK = '토큰|시크릿|(?<![가-힣])키|(?:비밀|인증)키|トークン|シークレット|キー(?![ァ-ー])|秘密鍵'
const LOGIN = raw`\blog ?in|\bsign ?in|\bcred(?:ential)?s|계정|로그인|ログイン|アカウント`
const ASSIGNS = raw`\d?\\?["'\x60*\]]{0,3}[ \t]{0,8}(?:=>|:=|[:=：＝])(?![=:])\*{0,2}[ \t]{0,8}`

const anyValue = (value: string): boolean => !isReference(value)
const unlessCode = (value: string, quoted: boolean): boolean =>
  !isReference(value) &&
  (quoted ||
    !(isOrdinaryWord(value) || isExpression(value) || namesCredential(value) || /^[(~/]/.test(value)))
const unlessProse = (value: string, quoted: boolean): boolean =>
  !isOrdinaryWord(value) && !isPathOrAddress(value) && unlessCode(value, quoted)
const keyLike = (value: string): boolean =>
  looksLikePassword(value) || (/^[a-z\d]{16,}$/i.test(value) && !isIdentifier(value))

const KEYS_OF_KNOWN_SHAPE = [
  rule(raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?<value>(?:[\w\s+/=\\:,]|-(?!-))+)`),
  rule(
    raw`(?<![\w-])(?<value>(?:[sr]k[-_]|gh[pousr]_|github_pat_|gl(?:pat|sa|c)[-_]|xox[a-z]-|xapp-|npm_|pypi-|hf_|gsk_|lin_api_|ntn_|shp[a-z]{2}_|whsec_|dckr_pat_|dop_v1_|tskey-|figd_|sbp_|hv[sbr]\.|SG\.|ya29\.|GOCSPX-|AKIA|ASIA|AIza|eyJ)[\w.-]{8,})`,
    (value) => /\d/.test(value) || /[A-Z]{2}/.test(value),
    '',
  ),
  rule(
    raw`(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks|api\.telegram\.org)/(?<value>[\w/:-]{12,})`,
  ),
  rule(
    raw`(?<![\w+/.-])(?<value>[\w+/-]{24,}={0,2})`,
    (value) => !/^\/|^(?:toolu|msg|req)_/.test(value) && looksGenerated(value),
  ),
  // These are AWS account numbers.
  rule(raw`\barn:aws[\w-]{0,12}:[\w-]{1,40}:[\w-]{0,30}:(?<value>\d{12})`),
  rule(raw`\b(?<value>\d{12})\.dkr\.ecr\.`),
]

const IN_ADDRESSES_AND_HEADERS = [
  rule(raw`://[^\s/:@]{0,64}:(?<value>[^\s/]{1,200})@`, anyValue),
  rule(raw`https?://(?<value>[^\s/:@]{1,200})@`, keyLike),
  rule(raw`\b\w{1,64}:(?<value>[^\s/]{1,200})@tcp\(`, anyValue),
  rule(raw`\bjdbc:oracle:\w{1,8}:\w{1,64}/(?<value>[^\s/]{1,200})@`, anyValue),
  rule(
    raw`[?&](?:key|sig|signature|auth|code|jwt|[\w-]{0,30}(?:token|secret|signature|api_?key))=(?<value>[^\s&"'\x60)#]{6,})`,
    anyValue,
  ),
  rule(
    raw`\bauthorization${ASSIGNS}["']?(?:bearer|basic|token|digest|apikey|bot) (?<value>[^\s"'\x60\\]+)`,
    unlessProse,
  ),
  rule(raw`\b(?:authorization${ASSIGNS}|bearer )${VALUE}`, keyLike),
  rule(raw`(?:\bcookie: ?|--cookie[ =]["']?|\bcurl${ARGUMENTS}-b ["']?)(?<value>[\w.-]{1,80}=[^\n"'\x60]+)`),
]

/** Short options such as `-p` mean a password only to certain programs, so these rules name the program. */
const IN_COMMANDS = [
  raw`--?(?:[a-z-]{0,20}-)?(?:password|passwd|passphrase|storepass|keypass) `,
  raw`--(?:[a-z-]{0,20}-)?(?:pass|pwd|token|secret|api-?key|secret-key|access-key|requirepass)[ =]`,
  raw`\b(?:mysql\w{0,8}|mariadb[\w-]{0,8}|7za?|unrar|rar)${ARGUMENTS}-p`,
  raw`\b(?:sshpass|(?:docker|podman|az|oc|cf|registry) login|mongo(?:sh|dump|restore|import|export)?)${ARGUMENTS}-p ?`,
  raw`\b(?:sqlcmd|bcp|zip|unzip|mosquitto_\w{3}|ipmitool)${ARGUMENTS}-P ?`,
  raw`\bnet use${ARGUMENTS}/[Uu](?:ser|SER)?:\S{1,64} `,
  raw`(?:aws_secret_access_key|aws_session_token|_authToken|vault login|wifi connect \S{1,64} password) `,
  raw`\b(?:setx?|setenv|ENV)(?: -\w{1,3})? \w{0,40}(?:PASSWORD|_PASS|_PWD|SECRET|TOKEN|API_KEY) `,
  raw`\bcreate secret${ARGUMENTS}--from-literal=[\w.-]{1,64}=`,
  raw`\bssh-keygen${ARGUMENTS}-[NP] `,
  raw`\bredis-cli${ARGUMENTS}(?:-a|AUTH|auth) `,
  raw`\b(?:ldap[a-z]{3,8}|security add-[a-z-]{1,20})${ARGUMENTS}-w `,
  raw`\bopenssl${ARGUMENTS}(?:-k |-pass(?:in|out)? pass:)`,
  raw`\bhtpasswd -[a-zA-Z]{0,4}b[a-zA-Z]{0,4} \S{1,200} \S{1,64} `,
  raw`\b(?:curl|http|https|xh|lftp|smbclient)${ARGUMENTS}(?:-[uUa] ?|--(?:user|auth)[ =])["']?[\w.@\\-]{0,64}[:%,]`,
  raw`\b(?:sqlplus(?: -\w)? \w{1,64}/|(?:IDENTIFIED(?: WITH \w{1,40})? BY|identified by|requirepass|ConvertTo-SecureString) )`,
]
  .map((lead) =>
    rule(
      `(?<![\\w-])${lead}${ARGUMENT}`,
      (value, quoted) => anyValue(value) && (quoted || !isOrdinaryWord(value)),
      '',
    ),
  )
  .concat(
    rule(
      raw`\b(?:echo|printf)(?: -n)? ${ARGUMENT} ?\| ?(?:sudo -S|(?:sudo )?(?:ch)?passwd|[^\n|]{0,120}--(?:password-stdin|with-token))`,
      anyValue,
    ),
  )

const IN_ASSIGNMENTS = [
  // In a variable of the environment or a connection string, even an ordinary word is the value.
  rule(
    raw`(?:PASS(?:WORD|WD|PHRASE)|[A-Z_]PASS|_PWD?|SECRET|TOKEN|API_?KEY|(?:SECRET|ACCESS|PRIVATE)_KEY|;[Pp](?:assword|wd))=${VALUE}`,
    (value) => anyValue(value) && !isExpression(value),
    '',
  ),
  rule(
    raw`(?:pass(?:word|wd|phrase|code)|[a-z]_(?:pass|pwd?)|(?<![\w'])pwd?|${PASSWORD_CJK})${ASSIGNS}${VALUE}`,
    unlessCode,
  ),
  rule(raw`(?:${PASSWORD}|${KEY}|${KEY_CJK})${ASSIGNS}${VALUE}`, keyLike),
  rule(raw`(?:secret|api[_-]?key)${ASSIGNS}${VALUE}`, unlessProse),
  rule(raw`<(?:password|secret|token|apikey)>(?<value>[^<\n]{1,200})</`, anyValue),
]

const IN_SENTENCES = [
  rule(
    raw`\b(?:pass(?:word|wd|phrase|code)|pw)(?: (?:for|of|on|to)(?: [\w.@-]{1,40}){1,3}?)?(?: is| was|['’]s)(?: now| still| just)?:? ${VALUE}`,
    unlessProse,
  ),
  rule(
    raw`\b(?:use|using|with|try|enter|and) (?:the )?password ${VALUE}(?= (?:to|for|on|at|and)\b|[.,]?$)`,
    unlessProse,
    'im',
  ),
  rule(
    raw`(?:${LOGIN}|\baccount\b)[^\n]{0,30}? [\w.@-]{1,64}(?:[:/]| with )(?<value>[^\s/"'\x60]{6,64})(?![!-~])`,
    looksLikePassword,
  ),
  rule(raw`(?:${PASSWORD_CJK})(?:${ASSIGNS}|[는은は] ?)(?<value>[가-힣ぁ-ヶ]{1,20}\d[!-~]*)`),
  rule(raw`(?:${PASSWORD_CJK}) ${VALUE} ?(?:으?로 ?(?:로그인|접속)|で ?(?:ログイン|接続))`, unlessProse),
  rule(raw`\b(?:set|change|reset|update)d?(?: [\w']{1,20}){0,3} password to ${VALUE}`, unlessProse),
  rule(raw`\b(?:with|and|using|login \S{1,64}) password (?<value>'[^'\n]{1,200}'|"[^"\n]{1,200}")`, anyValue),
  rule(
    raw`(?:${PASSWORD_CJK})(?:[는은를을가이はをが]|:) ?[、:]? ?${VALUE}(?= ?(?:입니다|이?[에예]요|이?야|이다|이고|임|으?로|です|だ|でした|に(?:設定|変更|し)|[.。]|$))`,
    unlessProse,
    'm',
  ),
  rule(
    raw`(?:${PASSWORD}|${PASSWORD_CJK})(?: code| number)?(?: is|[는은はを:：=])? ?(?<value>\d{4,12})\b`,
    (value) => !/^20[23]\d$/.test(value),
  ),
  rule(
    raw`(?<![!-~])${VALUE}(?: (?:is|as) (?:the|my|our|your|its|a)(?: \w{1,20})? password| ?[이가을를がを] ?(?:${PASSWORD_CJK}))`,
    looksLikePassword,
  ),
]

const SENTENCE_ENDS = raw`(?= now\b|[.,;!]?(?:[ \t]*$)|[.,;!] )`
const USER = raw`[\w.@-]{1,64}`
const plainWord = (value: string, quoted: boolean): boolean => value.length > 4 && unlessProse(value, quoted)

/** A password of plain words has no telling shape, so the whole sentence must be one that gives a password. */
const AS_PLAIN_WORDS = [
  raw`\b(?:pass(?:word|phrase|code) (?:(?:should|will|would) be|[-=]>)|(?:my pass|the secret|api key) is) ${VALUE}${SENTENCE_ENDS}`,
  raw`^password ${VALUE}$`,
  raw`\bpassword, ${VALUE}, (?:is|was)\b`,
  raw`(?<![!-~])${VALUE}(?: (?:is|as) (?:the|my|our)(?: \w{1,20})? password${SENTENCE_ENDS}| ?[이가] (?:${PASSWORD_CJK})(?:이?야|입니다|[예에]요))`,
  raw`(?:\b(?:user(?:name)?|login|id)|아이디):? (?!(?:and|or|with|the|a)\b)${USER}[,/ ]{1,3}(?:password|pass|pw|${PASSWORD_CJK}):? ${VALUE}(?![!-~]| [a-z])`,
  raw`(?:${LOGIN})[^\n]{0,12}? (?:${USER} / |(?:admin|root|test|demo|guest)[:/])(?<value>[a-z]{5,64})(?![!-~])`,
  raw`\bcred(?:ential)?s(?: are|:) ${USER}[:/](?<value>[a-z]{5,64})(?![!-~])`,
  raw`(?:${PASSWORD_CJK})(?: |是 ?|[为為] ?)${VALUE}(?=$|[，。]| ?(?:써|쓰|[을를] (?:써|쓰|입력)))`,
]
  .map((source) => rule(source, plainWord, 'im'))
  .concat(
    rule(
      raw`\bpass(?:word|phrase)(?: is|:) (?<value>[a-z]{3,20}(?: [a-z]{3,20}){2,7})${SENTENCE_ENDS}`,
      (value) => !value.split(' ').slice(1).some(isOrdinaryWord),
      'im',
    ),
    ...[
      raw`(?:${PASSWORD_CJK})(?:[는은] |[:：] ?)(?<value>[가-힣]{2,20}?)(?: ?(?:입니다|이?[에예]요|이?야|이다|이고)(?![가-힣])|\.?$)`,
      raw`(?:${PASSWORD_CJK})[를을]? (?<value>[가-힣]{2,20}?) ?으?로 (?:바[꿨꾸꿔]|변경|설정|로그인|접속)`,
      raw`(?:${PASSWORD_CJK})(?:は|[:：] ?)(?<value>[ぁ-ヶー]{3,20}?)(?:です|だよ|。?$)`,
      raw`密[码碼][:：] ?(?<value>[一-鿿]{2,12})$`,
    ].map((source) => rule(source, (value) => !isOrdinaryCjk(value), 'm')),
  )

const RULES = [
  ...KEYS_OF_KNOWN_SHAPE,
  ...IN_ADDRESSES_AND_HEADERS,
  ...IN_COMMANDS,
  ...IN_ASSIGNMENTS,
  ...IN_SENTENCES,
  ...AS_PLAIN_WORDS,
]

/** After one of these words, each of the next few words of the sentence is hidden if it looks like a password. */
const CUES = [
  {
    cue: new RegExp(raw`(?:pass(?:word|wd|phrase|code)s?|\bpwd?|\bpsk)\b|${PASSWORD_CJK}`, 'gi'),
    words: 7,
    isSecret: looksLikePassword,
  },
  {
    cue: new RegExp(raw`(?:${KEY}|(?<![\w-])key|(?<!--- )\bpass)\b|${KEY_CJK}|${LOGIN}`, 'gi'),
    words: 5,
    isSecret: (word: string) =>
      looksLikePassword(word) &&
      /[a-z]/.test(word) &&
      (/\d[a-z]+\d|[!@#$%^&*]/i.test(word) || /^[A-Z][a-z]+\d{3,}$/.test(word)) &&
      !/^[a-f\d-]{36}$/.test(word),
  },
]
const REST_OF_SENTENCE = /^(?::[ \t]*\r?\n)?(?:[^\n.。]|\.(?!\s)){0,160}/
const WORD = /[!#-&*+\--9;-Z\\^_a-z~]+(?::\/\/\S+|:\d[\d:]*\b|[([])?/g

type Range = [start: number, end: number]

/** Leaves the quotes around a value, and the punctuation after it, in the text. */
function trimmed(text: string, [start, end]: Range): { range: Range; quoted: boolean } {
  const value = text.slice(start, end)
  const opening = /^\\?["'`“「]/.exec(value)?.[0].length ?? 0
  const closing =
    (opening ? /\\?["'`”」]$/ : /(?:[.,;:?)\]}\\]|\*\*){1,4}$/).exec(value.slice(opening))?.[0].length ?? 0
  return { range: [start + opening, end - closing], quoted: opening > 0 && closing > 0 }
}

function* secretsIn(text: string): Generator<Range> {
  for (const { pattern, isSecret } of RULES) {
    for (const match of text.matchAll(pattern)) {
      const { range, quoted } = trimmed(text, match.indices!.groups!.value!)
      if (range[0] < range[1] && isSecret(text.slice(...range), quoted)) yield range
    }
  }
  for (const { cue, words, isSecret } of CUES) {
    for (const match of text.matchAll(cue)) {
      const from = match.index + match[0].length
      const sentence = REST_OF_SENTENCE.exec(text.slice(from, from + 200))![0]
      for (const word of sentence.matchAll(WORD).take(words)) {
        // A word that touches the cue is the rest of a name or a path, as in `password-v2.ts`.
        if (word.index === 0 && /\w$/.test(match[0])) continue
        const { range } = trimmed(text, [from + word.index, from + word.index + word[0].length])
        if (isSecret(text.slice(...range))) yield range
      }
    }
  }
}

/** A password that was recognised once is hidden in the rest of the text too, up to this many different ones. */
const MOST_REPEATED = 200

/** Masks texts that will be read together. A password that one of them gives away is hidden in all. */
export function maskEach(texts: string[]): string[] {
  const values = new Set<string>()
  const masked = texts.map((text) => {
    const ranges = [...secretsIn(text)].sort((a, b) => a[0] - b[0])
    let result = ''
    let at = 0
    for (const [start, end] of ranges) {
      if (start > at || !result) result += text.slice(at, start) + MASK
      at = Math.max(at, end)
      const value = text.slice(start, end)
      if (values.size < MOST_REPEATED && looksLikePassword(value)) values.add(value)
    }
    return result + text.slice(at)
  })
  return masked.map((text) => values.values().reduce((result, value) => result.replaceAll(value, MASK), text))
}

export const maskSecrets = (text: string): string => maskEach([text])[0]!
