import { describe, expect, test } from 'vitest'
import { detect } from '../../src/main/advice/detect.ts'
import { taskJustBegun } from '../../src/main/advice/live/new-task.ts'
import { session, timelineOf } from '../support/timeline.ts'

const TALK = {
  Chinese: {
    first: '免运费的时候，购物车总价没有算上优惠券折扣。顺便把四舍五入也修一下。',
    done: '购物车总价现在先应用优惠券折扣再算运费，四舍五入也改好了。',
    fresh: '给个人资料页面做一个头像上传功能，需要图片裁剪和缩略图预览。',
    freshDone: '个人资料页面已经有头像上传、图片裁剪和缩略图预览。',
    announced: '换个任务：给个人资料页面做头像上传和缩略图预览。',
    related: '过期的优惠券在购物车总价里不要算折扣，运费保持免费。',
    followUp: '补一下单元测试，再更新文档',
    pick: '用第2个',
  },
  English: {
    first: 'The cart total ignores the coupon discount when shipping is free. Fix the rounding too.',
    done: 'The cart total now applies the coupon discount before shipping, and rounding is half up.',
    fresh: 'Users on the profile page need an avatar upload with cropping and a thumbnail preview.',
    freshDone: 'The profile page has an avatar upload, with cropping and a thumbnail preview.',
    announced: 'New task: the profile page needs an avatar upload with cropping and a thumbnail preview.',
    related: 'Expired coupons should give no discount in the cart total, and shipping stays free.',
    followUp: 'Add unit tests and update the documentation',
    pick: 'option 2',
  },
  Korean: {
    first: '배송비가 무료일 때 장바구니 합계에 쿠폰 할인이 반영되지 않아. 반올림도 고쳐 줘.',
    done: '장바구니 합계에 쿠폰 할인을 배송비보다 먼저 적용하고 반올림을 고쳤습니다.',
    fresh: '프로필 화면에 아바타 업로드를 만들어 줘. 이미지 자르기와 썸네일 미리보기가 필요해.',
    freshDone: '프로필 화면에 아바타 업로드와 이미지 자르기, 썸네일 미리보기를 넣었습니다.',
    announced: '다른 작업인데, 프로필 화면에 아바타 업로드와 썸네일 미리보기를 만들어 줘.',
    related: '만료된 쿠폰은 장바구니 합계에서 할인을 빼고 배송비는 무료로 유지해 줘.',
    followUp: '단위 테스트를 추가하고 문서도 업데이트해 줘',
    pick: '2번으로 해 줘',
  },
  Japanese: {
    first: '送料無料のとき、カートの合計にクーポン割引が反映されません。端数処理も直してください。',
    done: 'カートの合計で、クーポン割引を送料より先に適用し、端数処理を直しました。',
    fresh:
      'プロフィール画面にアバターのアップロードを作ってください。画像のトリミングとサムネイル表示が必要です。',
    freshDone: 'プロフィール画面にアバターのアップロード、画像のトリミング、サムネイル表示を入れました。',
    announced: '別件ですが、プロフィール画面にアバターのアップロードとサムネイル表示を作ってください。',
    related: '期限切れのクーポンはカートの合計で割引せず、送料は無料のままにしてください。',
    followUp: '単体テストを追加して、ドキュメントも更新してください',
    pick: '2番でお願いします',
  },
}
type Talk = (typeof TALK)['English']
type Built = ReturnType<typeof session>

const cartWork = (talk: Talk, tokens = 20_000) =>
  session()
    .prompt(talk.first)
    .read('src/cart/total.ts', tokens)
    .read('src/cart/coupon.ts', tokens)
    .edit('src/cart/total.ts')
    .commit('Fix the total')
    .reply(talk.done)

const inOtherFiles = (built: Built, reply: string) =>
  built
    .tool('Grep', { pattern: 'avatar' }, 'src/profile/page.vue')
    .read('src/profile/page.vue')
    .read('src/media/upload.ts')
    .edit('src/profile/page.vue')
    .edit('src/media/upload.ts')
    .reply(reply)

const switches = (built: Built) =>
  detect(timelineOf(built)).findings.filter(({ kind }) => kind === 'task-switch')

describe.each(Object.entries(TALK))('in %s', (_, talk) => {
  test('a new subject in other files is a switch', () => {
    const built = cartWork(talk).prompt(talk.fresh)
    const prompt = built.last
    expect(switches(inOtherFiles(built, talk.freshDone))).toMatchObject([{ records: [prompt], turn: 2 }])
  })

  test('more on the same subject is none, even after a commit and a night', () => {
    const built = cartWork(talk).pause(600).prompt(talk.related).edit('src/cart/coupon.ts').reply(talk.done)
    expect(switches(built)).toEqual([])
  })

  test.each(['followUp', 'pick'] as const)('a %s is none, though it opens new files', (kind) => {
    expect(switches(inOtherFiles(cartWork(talk).prompt(talk[kind]), talk.done))).toEqual([])
  })

  test('the live warning takes an announced task, and leaves follow-ups alone', () => {
    const warns = (text: string) => !!taskJustBegun(timelineOf(cartWork(talk).prompt(text)))
    expect([talk.announced, talk.related, talk.followUp, talk.pick, '/clear'].map(warns)).toEqual([
      true,
      false,
      false,
      false,
      false,
    ])
  })
})

const { English } = TALK

test('neither a detour nor the return from it is a switch, since the old context was needed', () => {
  const built = inOtherFiles(cartWork(English).prompt(English.fresh), English.freshDone).commit('Add avatars')
  built.prompt(English.related).edit('src/cart/coupon.ts').reply(English.done)
  expect(switches(built)).toEqual([])
})

test('a pasted error from the work in hand is no switch', () => {
  const built = cartWork(English)
    .prompt(
      "TypeError: Cannot read properties of undefined (reading 'amount')\n    at total (src/cart/total.ts:14:9)",
    )
    .read('src/cart/total.ts')
    .edit('src/cart/total.ts')
    .reply('The cart total now copes with a missing coupon.')
  expect(switches(built)).toEqual([])
})

test('a sure switch suggests /clear before its prompt', () => {
  const [found] = switches(inOtherFiles(cartWork(English).prompt(English.announced), English.freshDone))
  expect(found!.move).toMatchObject({ kind: 'clear', turn: 2, midTurn: false })
})

test('one prompt cannot be checked, and gets no live warning', () => {
  expect(detect(timelineOf(cartWork(English))).unchecked).toContainEqual({
    kind: 'task-switch',
    why: 'too-short',
  })
  expect(taskJustBegun(timelineOf(session().prompt(English.announced)))).toBeUndefined()
})

test.for([
  ['another number', '#15', 1],
  ['the same number', '12 --again', 0],
  ['no number', 'the 3 remarks', 0],
] as const)('a slash command that is run again with %s', ([, again, switches]) => {
  const built = session()
  for (const args of ['12', again]) {
    const sent = `<command-message>work</command-message><command-name>/work</command-name><command-args>${args}</command-args>`
    built.user(sent).edit('src/cart.ts').reply('The cart is done.')
  }
  const { findings } = detect(timelineOf(built))
  expect(findings.filter(({ kind }) => kind === 'task-switch')).toHaveLength(switches)
})
