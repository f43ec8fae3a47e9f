import { describe, expect, it } from 'vitest'
import { instructionGroups } from '../../src/main/queries/instructions.ts'
import { instructionLine } from '../../src/shared/text/claude-md.ts'
import { day, history } from '../support/days.ts'

describe('repeated instructions', () => {
  const typed = async (...prompts: string[]) =>
    instructionGroups(...(await history(...prompts.map((text, n) => day(n).prompt(text).reply('Done')))))
      .groups

  it('offer a rule as it was said', async () => {
    const [rule, ...others] = await typed(
      'Add tests. Never push to main.',
      'Rename the cart. Never push to main.',
    )
    expect([instructionLine(rule!), rule!.sessionCount, others]).toEqual(['- Never push to main.', 2, []])
  })

  it('join the wordings of one rule, and leave out what held back one task', async () => {
    const groups = await typed(
      "Never commit directly to main. Don't change any code.",
      "Remember: never commit to main. Don't change any code.",
    )
    expect(groups.map(instructionLine)).toEqual([expect.stringMatching(/^- Never commit/)])
  })

  it('keep only the order in a slash command and its name', async () => {
    const said = "I reviewed it here, let's commit the changes and create a pull request pls"
    expect((await typed(said, said, said))[0]!.slashCommand).toMatchObject({
      name: 'commit-pr',
      text: 'Commit the changes and create a pull request.\n',
    })
  })

  it('offer a slash command for a request in other words', async () => {
    const groups = await typed(
      "ok can you check the bot's review comments and fix the valid ones?",
      'there are new review comments from the bot, please address them',
      'Look at the review feedback from the bot and fix it',
      'the bot left 3 comments on the pull request, address these',
      'Add a review form to the shop',
    )
    expect(groups).toMatchObject([
      { sessionCount: 4, slashCommand: { path: expect.stringMatching(/^\.claude\/commands\/[a-z-]+\.md$/) } },
    ])
    expect(groups[0]!.slashCommand!.text).toBe('Look at the review feedback from the bot and fix it.\n')
  })

  it('offer one for a Korean request', async () => {
    const groups = await typed(
      '변경 로그 갱신하고 버전 올려서 배포해 줘',
      '버전 올려서 배포하고 변경 로그도 갱신해',
      '변경 로그를 갱신한 뒤 버전을 올려 배포해 주세요',
    )
    expect(groups).toMatchObject([{ sessionCount: 3 }])
  })

  it('make a number that changes the argument', async () => {
    const [group] = await typed('Implement issue #12', 'Implement issue #14', 'implement issue #31')
    expect(group!.slashCommand).toMatchObject({
      name: 'implement-issue',
      text: 'Implement issue #$ARGUMENTS\n',
    })
  })

  it('keep the condition of a request, and drop what followed on one occasion', async () => {
    const [group] = await typed(
      'CI is green, you can merge #12',
      'Merge #14 once CI is green, then start on the cart',
      'Merge #31 once CI is green. Then do #32',
      'merge #40 once CI is green and then stop',
    )
    expect(group!.slashCommand!.text).toBe('Merge #$ARGUMENTS once CI is green.\n')
  })

  it('keep the sentence that an order is about', async () => {
    const said = 'The nightly export job timed out. Find the cause.'
    expect((await typed(said, said, said))[0]!.slashCommand!.text).toBe(`${said}\n`)
  })

  it('leave out short answers, and requests that only share a subject', async () => {
    const cart = [
      'Show the cart total in the header',
      'Round the cart total to whole cents',
      'Email the cart total to each buyer',
    ]
    expect(
      await typed(
        'go ahead',
        'go ahead',
        'go ahead',
        'commit changes',
        'commit the changes',
        'commit changes',
        ...cart,
      ),
    ).toEqual([])
  })
})
