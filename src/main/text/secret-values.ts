/** These functions judge a word by its shape alone. `secrets.ts` decides which words to ask about. */

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/))

/** These words follow "password is" or "password:" in ordinary sentences and in code. */
const ORDINARY = wordSet(`a an the this that these it its my your our their his her in on at of to for from by
  with via as if or and not no now never always also still just only already too very so then there here what
  where which when how all any some one both either same other new old wrong right correct incorrect invalid valid
  weak strong short long blank empty null nil none undefined true false yes ok fine good bad optional mandatory
  necessary unknown secure insecure safe unsafe present absent sent set unset kept shown hidden known given taken
  written read reset lost gone made built found put part plain plaintext public private different unique random
  case less more under over about below above inside being used need must should can will use enter please see
  default string str number int bool boolean bytes text object unknown await async function typeof lambda self
  password secret token bearer basic required error manager auth authentication login field form input prompt
  policy protection hash strength validation recovery change length grant longer shorter stronger hashed bcrypt scrypt argon regex
  fields inputs forms modal page dialog api ui rule rules check update missing working failing showing getting using leaking changing
  pending nothing something anything coming causing matching going expiring breaking appearing saving loading really
  likely simply merely mostly`)

const TECHNICAL_TERM =
  /^(?:(?:sha|md|aes|rsa|des|hs|rs|es|ed|utf|base|oauth|argon|pbkdf|pkcs|ipv|http|tls|ssl|x|i|u|int|uint|float|auth|v|py|python|ec|k|e|l|a|h|log|rfc|iso|cve|ts|fido|win|arm|amd)-?\d[\w.-]*|\d+(?:[-.]\d+)*-?[a-z-]{1,12})$/
const REFERENCE = /^(?:\$\{?[A-Z_][A-Z_\d]*\b|\$[a-z_]+$|\$[({]|\{|<|\[|%\w+%|%[s(]|[*•….x]+$)/
const PATH_OR_ADDRESS =
  /^(?:~|\.{0,2})\/|^[a-z]:\\|:\/\/|^[\w.@/\\+-]+\.[a-z]{1,5}(?::\d+)*$|^[a-z\d_.-]+\/[a-z\d_./-]*$/
const EXPRESSION = /^[!&*@]?[A-Za-z_][\w$]*(?:[([<]|(?:\??\.|::|->)[A-Za-z_]+(?![\w!@#]))/
const IDENTIFIER = /^(?:[a-z]+(?:[A-Z][a-z]+)+|[A-Za-z]+(?:_[A-Za-z]+)+)$/

/** A variable, a template or a stand-in tells where a secret is kept, and the reader needs that. */
export const isReference = (word: string): boolean => REFERENCE.test(word)

export const isOrdinaryWord = (word: string): boolean =>
  ORDINARY.has(word.toLowerCase()) ||
  /^[a-z-]{2,}(?:ed|(?:al|nt|ab|ib|te|ct|us|ul|re|ed|ar|er|ive)ly|[ai]ble|n't)$/i.test(word) ||
  !/[\p{L}\p{N}]/u.test(word)

/** What Korean, Japanese and Chinese sentences say about a password, where they do not give it. */
const ORDINARY_CJK =
  /^(?:필수|선택|뭐|뭘|무엇|어디|어떻|암호화|해시|평문|동일|같|그대로|없|있|틀|맞|모르|몰라|비밀|변경|저장|입력|확인|필요|아직|나중|다르|달라|공백|빈|기본|문자|숫자|최소|잘못|숨|가려|제외|삭제|유지|초기화|재설정|환경|이거|그거|이걸|그걸|새|뭔|なん|なに|どこ|どれ|これ|それ|そのまま|なし|ハッシュ|オプション|ランダム|デフォルト|必[须須填]|错误|錯誤|不能|[请請])|(?:줘|세요|[합됩습]니다|[한된]다|했\S*|해요?|돼요?)$/

export const isOrdinaryCjk = (word: string): boolean => ORDINARY_CJK.test(word)
export const isExpression = (word: string): boolean => EXPRESSION.test(word)
export const isIdentifier = (word: string): boolean => IDENTIFIER.test(word)
/** `hashedPassword` is a variable, but `bluePenguin` is more likely the password itself. */
export const namesCredential = (word: string): boolean =>
  isIdentifier(word) && /pass|pw|hash|key|token|value|(?:client|jwt|app|api)_?secret/i.test(word)
export const isPathOrAddress = (word: string): boolean => PATH_OR_ADDRESS.test(word)

/** People mix letters with digits or symbols in passwords, and seldom in other words. */
export function looksLikePassword(word: string): boolean {
  if (word.length < 6 || !/[a-z]/i.test(word) || !/\d|[!@#$%^&*]./.test(word)) return false
  const isCommitHash = /^(?:[a-f\d]{7,12}|[a-f\d]{40})$/.test(word) && !/^[a-f]+\d+$/.test(word)
  const isTerm =
    word.length <= 14 &&
    TECHNICAL_TERM.test(word.toLowerCase()) &&
    /^\d{1,3}\D|^\D+\d+\D{0,4}\d{0,3}$/.test(word)
  return !(
    isCommitHash ||
    isTerm ||
    /^[-@#*]|=|\.\*|>\/|@(?:\d+\.\d|[a-f\d]{7})|\dArray$|^[a-z]+(?:[-_][a-z]+)+[-_]v?\d$/.test(
      word.replace(/=+$/, ''),
    ) ||
    isReference(word) ||
    isPathOrAddress(word) ||
    isExpression(word)
  )
}

/**
 * A generated key changes between lower case, upper case and digits at about every second character.
 * A long name such as `AbstractSingletonProxyFactoryBean2` changes far less often, and a hash has one case only.
 */
export function looksGenerated(word: string): boolean {
  if (!/[a-z]/.test(word) || !/[A-Z]/.test(word) || !/\d/.test(word)) return false
  const runs = word.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)!
  return runs.length > word.length * 0.36
}
