import { describe, expect, it } from 'vitest'
import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { fixItLoop } from '../../src/main/detectors/fix-it-loop/fix-it-loop.ts'
import { trainedModels } from '../../src/main/prompts/weights.ts'
import type { Finding } from '../../src/shared/findings.ts'
import { session, timelineOf } from '../support/timeline.ts'

const loopsIn = (built: SessionBuilder) => fixItLoop.detect(timelineOf(built)) as Finding<'fix-it-loop'>[]

/** Claude answers each prompt by editing the page, in words that give nothing away. */
function talk(...prompts: string[]) {
  const built = session()
  prompts.forEach((prompt) => built.prompt(prompt).edit('src/checkout.ts').reply('Done.'))
  return built
}
const TASK = 'Build the checkout page'
const CRASH = "Uncaught TypeError: Cannot read properties of undefined (reading 'total')"

describe('a fix-it loop', () => {
  it.each([
    ["it still doesn't work", 'nope, same error'],
    ['The pay button does nothing when I click it', 'that did not help'],
    ['CI is red', 'still red'],
    ['the total is wrong', 'It still fails if the cart is empty'],
    ["the dropdown won't close", "the dropdown is still open, you didn't fix it"],
    ["Login doesn't redirect", 'Still the same.'],
    ['tests are failing in CI', 'failed again'],
    ['the spinner never stops', 'still spinning'],
    ['Still broken', "Still broken. Why isn't it working?"],
    ['the page is blank', "I'm still getting a blank page"],
    [`${CRASH}\n    at Cart (cart.js:10:4)`, `${CRASH}\n    at Cart (cart.js:14:9)`],
    [CRASH, CRASH],
    ['getting CORS errors', 'same CORS error as before'],
    ['the modal is cut off on mobile', 'no change'],
    ['I get a 500 from the orders endpoint', 'the orders endpoint keeps failing'],
    ['the header is blue now', 'the header is still blue'],
    ['the tooltip flickers', 'not fixed'],
    ['page 2 lists the items of page 1', 'not fixed'],
    ['saving gives a 500', '500 again'],
    ['on submit I get a TypeError', 'still the TypeError'],
    ['안되는데?', '안된다니까'],
    ['결제 버튼이 안 눌려요', '아직도 안 돼요'],
    ['로그인하면 에러가 나요', '로그인하면 여전히 에러가 납니다'],
    ['레이아웃이 깨져', '똑같은데?'],
    ['여전히 안 됨', '또 같은 오류 떠'],
    ['합계가 이상해', '그대로야. 다시 고쳐줘'],
    ['아직 안 되는데', '안 고쳐졌어'],
    ['ボタンが動かないです', 'まだ動きません'],
    ['ログインするとエラーが出ます', 'また同じエラーです'],
    ['レイアウトが崩れています', '直ってないよ'],
    ['まだダメです', '変わらないですね'],
  ])('is %j and then %j', (first, second) => {
    expect(loopsIn(talk(TASK, first, second))).toMatchObject([{ facts: { times: 2 } }])
  })

  it('spans a prompt about something else', () => {
    const built = talk(TASK)
      .prompt("The coupon field doesn't work, nothing happens when I submit it")
      .edit('src/checkout.ts')
      .reply('The issue was a missing handler. It should work now.')
      .prompt('Add a footer')
      .edit('src/footer.ts')
      .reply('Added the footer.')
      .prompt("The coupon field still doesn't work")
      .edit('src/checkout.ts')
      .reply('The real problem is that the form swallows the event. Try it again.')
    expect(loopsIn(built)).toMatchObject([
      { turn: 2, facts: { times: 2, said: "The coupon field still doesn't work" } },
    ])
  })

  it('adds up from links that are each too weak to show', () => {
    const always = (chance: number) => ({ bias: 2 * Math.log(chance / (1 - chance)), weights: {}, trees: [] })
    const { signal, ...rest } = trainedModels()
    const models = { ...rest, signal: { ...signal, correction: always(0.6), sameProblem: always(0.5) } }
    const prompts = [TASK, 'Look at the total', 'Look at the sum', 'Look at the amount']
    const loopsAfter = (length: number) =>
      fixItLoop.detect(timelineOf(talk(...prompts.slice(0, length)), models))
    expect(loopsAfter(3)).toEqual([])
    expect(loopsAfter(4)).toMatchObject([{ turn: 2, facts: { times: 3 } }])
  })

  it('hears words typed while a tool runs, or in refusing one', () => {
    const built = talk(TASK)
      .queued('the total is still wrong')
      .edit('src/cart.ts')
      .refuse('git push', 'no, it is still wrong')
    expect(loopsIn(built)).toHaveLength(1)
  })

  it('calls for a clear at the second fix turned down, and keeps its first record', () => {
    const prompts = [TASK, 'the total is wrong', 'still wrong', 'same problem', 'still wrong!']
    const [short, long] = [3, 5].map((length) => loopsIn(talk(...prompts.slice(0, length)))[0]!)
    expect(short!.move).toBeUndefined()
    expect(long).toMatchObject({ outcome: 'open', move: { kind: 'clear', turn: 4 } })
    expect(long!.records[0]).toBe(short!.records[0])
    expect([short!.waste!.length, long!.waste!.length]).toEqual([1, 3])
  })

  it('is over when the user has moved on', () => {
    const complaints = [TASK, 'the total is wrong', 'still wrong']
    const outcomeOf = (...later: string[]) => loopsIn(talk(...complaints, ...later))[0]!.outcome
    expect(outcomeOf('Add a footer')).toBe('open')
    expect(outcomeOf('Add a footer', 'Commit')).toBe('recovered')
    expect(outcomeOf('same problem', 'Add a footer', 'Commit')).toBe('ended')
  })
})

describe('no fix-it loop', () => {
  it.each([
    ['the total is wrong', 'thanks, now add a footer'],
    ['the total is wrong', 'the avatar upload fails'],
    ['the coupon field is still broken', 'the footer link still gives a 404'],
    ['Make the header green', 'the header is still blue'],
    ['We still need a footer', 'I still want a dark theme'],
    ['Make sure it still works offline', 'Check that the old route still does not crash'],
    ['Retry if the payment fails', 'Show a toast if the payment fails again'],
    ['Add a test for the failing payment', 'Add a log line for the failing payment'],
    ['the login fails', 'why did it fail?'],
    ['the tests are failing', 'commit the fix for the failing tests'],
    ['run it again', 'and again please'],
    ['the build fails', 'now there is a different error: the build fails in the linker'],
    [CRASH, 'ReferenceError: coupon is not defined'],
    ['결제가 실패하면 재시도해줘', '결제가 계속 실패하면 알림을 보내줘'],
    ['아직 커밋하지 마', '계속 진행해줘'],
    ['에러 처리도 추가해줘', '또 에러 로그도 남겨줘'],
    ['푸터도 똑같이 바꿔줘', '헤더는 그대로 둬'],
    ['合計がおかしい', 'また、フッターも追加してください'],
    ['まだコミットしないで', 'まだテストは書かなくていいです'],
    ['失敗した場合はリトライして', 'また失敗したら通知してください'],
  ])('in %j and then %j', (first, second) => {
    expect(loopsIn(talk(TASK, first, second))).toEqual([])
  })

  it('in a bug report and one correction', () => {
    expect(loopsIn(talk('The checkout page crashes', 'it still crashes'))).toEqual([])
  })

  it('in a prompt sent again unanswered, or after an interrupt', () => {
    expect(loopsIn(talk(TASK).prompt('still broken').prompt('still broken').reply('Looking.'))).toEqual([])
    const interrupted = talk(TASK)
      .prompt('still broken')
      .read('src/cart.ts')
      .user('[Request interrupted by user]')
    expect(loopsIn(interrupted.prompt('still broken, in Safari'))).toEqual([])
  })

  it('in a correction that the user rewound', () => {
    expect(
      loopsIn(talk(TASK, 'still broken').rewind().prompt('still broken in Safari').reply('Done.')),
    ).toEqual([])
  })
})
