import { expect, test } from 'vitest'
import { maskSecrets } from '../../src/main/text/secrets.ts'

const lines = (text: string) => text.trim().split('\n')

/** In these forms, § stands for the password, and any password is hidden. */
const CLEAR_FORMS = lines(`
mysql -u root -p§ shop
mysqldump -h db -uroot -p'§' shop
sshpass -p § ssh host
docker login -u bob -p § registry.test
echo § | docker login -u bob --password-stdin
echo "§" | sudo -S apt update
redis-cli -h cache -a § ping
mongosh -u admin -p §
sqlcmd -S db -U sa -P §
zip -r -P § out.zip docs
ldapsearch -x -D cn=admin -w § uid=kim
openssl pkcs12 -in a.p12 -passin pass:§
keytool -list -storepass §
htpasswd -bc .htpasswd kim §
curl -u kim:§ https://x.test
curl -H "Authorization: token §" x
curl -H 'Authorization: Bearer §' x
curl -H "Cookie: session=§" x
curl 'https://x.test/v1?key=§&page=2'
curl -d '{"user":"kim","password":"§"}' x
curl -d "{\\"password\\": \\"§\\"}" x
wget --http-password=§ x
vault login --token §
psql postgres://kim:§@db:5432/shop
root:§@tcp(db:3306)/shop
PGPASSWORD=§ psql
export DB_PASS="§"
MYSQL_PWD=§ mysql
Server=db;User Id=sa;Password=§;
  password: §
db.password = §
<password>§</password>
**Password:** §
ALTER USER kim WITH PASSWORD '§';
CREATE USER kim IDENTIFIED BY '§';
my password is §
The password for the staging database is §.
I changed the admin password to §, try again
pw: §
use password § to log in
my password's §
the password should be § now
try § as the password
§ is the root password
username admin password §
user: admin, pass: §
machine x.test login kim password §
DB 비밀번호 § 써서 접속해줘
아이디 admin 비번 §
§ 가 비밀번호야
密码是§
kubectl create secret generic db --from-literal=admin=§
npm config set //registry.test/:_authToken §
setx DB_PWD §
jdbc:oracle:thin:kim/§@db
비번 § 으로 로그인해
パスワード § でログイン
비밀번호는 § 입니다
비번은 §이야
암호: §
패스워드를 §로 바꿨어
パスワードは§です
パスワードは「§」です
パスワード：§
パスワードを§に変更した
`)

/** In these forms, only a word that looks like a password is hidden. */
const LOOSE_FORMS = lines(`
use password § for the db
log in with admin / §
creds are kim:§
login with admin/§
the test account is qa@shop.test with §
the api key is §
X-Api-Key: §
aws configure set aws_secret_access_key §
git clone https://§@x.test/a/b
관리자 계정은 admin / § 이야
토큰은 § 쓰면 돼
APIキーは§を使って
§がパスワードです
`)

const leaks = (forms: string[], password: string) =>
  forms
    .map((form) => maskSecrets(form.replace('§', () => password)))
    .filter((text) => text.includes(password.slice(1, -1)))

test.for(['Tr0ub4dorXy', 'hunter22', 'swordfish', 'butterfly', 'bluePenguin', 'P@ssw0rd!', '19870412'])(
  'hides %s where a password must stand',
  (password) => {
    expect(leaks(CLEAR_FORMS, password)).toEqual([])
  },
)

test.for(['Tr0ub4dorXy', 'Summer2026!', 'x7k2m9q4w1'])(
  'hides %s near a word that announces it',
  (password) => {
    expect(leaks(LOOSE_FORMS, password)).toEqual([])
  },
)

test.for([
  ['export DB_PASSWORD="hunter two" && run', 'export DB_PASSWORD="•••" && run'],
  ['psql redis://kim:s3cret@db/0', 'psql redis://kim:•••@db/0'],
  ['use sk-ant-api03-AbCdEf12…', 'use •••…'],
  [`push with ghp_${'a1B2'.repeat(9)}`, 'push with •••'],
  ['it printed q8Zr2LmX0vTb7YcK4nWp1HsD9fGj', 'it printed •••'],
  ['-----BEGIN RSA PRIVATE KEY-----\nabc\ndef\n-----END', '-----BEGIN RSA PRIVATE KEY-----•••-----END'],
  ['arn:aws:iam::123456789012:role/ci', 'arn:aws:iam::•••:role/ci'],
  ['The password is hunter22. Type hunter22 twice.', 'The password is •••. Type ••• twice.'],
  ['log in with admin / swordfish', 'log in with admin / •••'],
  ['creds are kim:swordfish', 'creds are kim:•••'],
  ['passphrase: correct horse battery staple', 'passphrase: •••'],
  ['비밀번호는 사과바나나입니다', '비밀번호는 •••입니다'],
  ['비번은 우리집강아지', '비번은 •••'],
  ['비밀번호를 사과바나나로 바꿨어', '비밀번호를 •••로 바꿨어'],
  ['パスワードはさくらもちです', 'パスワードは•••です'],
  ['암호: 사과바나나12', '암호: •••'],
  ['パスワードは「さくらもち」です', 'パスワードは「•••」です'],
  ['パスワード：ｈｕｎｔｅｒ２２', 'パスワード：•••'],
  ['비밀번호는 hunter22입니다', '비밀번호는 •••입니다'],
])('hides only the secret in %s', ([text, masked]) => {
  expect(maskSecrets(text!)).toBe(masked)
  expect(maskSecrets(masked!)).toBe(masked)
})

test('leaves hashes, paths, code and prose as they are', () => {
  const harmless = lines(`
Fix the token counter in src/api/key.ts
Revert 9a9c25d4f0b1e7c3a8d2f6e5b4c3a2918f7e6d5c, which broke the password form
The password reset was fixed in e7034bd
Session 59c5e543-6552-4dd5-9146-648026ae5195 ended
/Users/kim/Projects/Shop2/src/components/PasswordInput2.tsx:41
The password is wrong, and the token is expired
Hash the password with argon2id or PBKDF2, not SHA256
Password must have 12 characters
password: string
password: hashedPassword
Sign in with password authentication for now
The login page is in src/login2.ts
const password = form.password.trim()
login(user, password=password)
const token = await getToken()
max_tokens=4096, input_tokens: 120000
SyntaxError: Unexpected token '<'
export API_KEY=$OPENAI_API_KEY
password: \${{ secrets.DB_PASSWORD }}
mkdir -p build && docker run -p 8080:80 -u 1000:1000 web
mysql -u root -p shop
git clone ssh://git@x.test/a/b
--- PASS: TestLogin2FA (0.01s)
AbstractSingletonProxyFactoryBean2Test
The password is missing, and the password should be longer
Add a login with email and password fields
What is the password
비밀번호는 필수입니다
비밀번호를 해시로 변경해줘
비밀번호는 bcrypt 해시로 저장해줘
パスワードを忘れた場合の画面を追加して
`)
  expect(harmless.map(maskSecrets)).toEqual(harmless)
})
