import { expect, session, test } from './app.ts'

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
const conversation = (page) => page.getByRole('region', { name: 'Conversation' })
const show = (open, built) => open([built], `/sessions/${built.id}?tall=1`)

test('shows each kind of item', async ({ page, open }) => {
  const built = session('Kinds')
    .prompt('Hi')
    .reply('Hello')
    .prompt('Try one way')
    .reply('A dead end')
    .rewind()
    .prompt('Try another')
  built.respond([
    { type: 'thinking', thinking: 'Let me *ponder*' },
    { type: 'text', text: '**Bold**\n```ts\nconst a = 1\n```' },
  ])
  built
    .edit('a.ts', 'keep\nold line', 'keep\nnew line')
    .refuse('rm -rf x', 'not that')
    .user('[Request interrupted by user]')
  built.user([{ type: 'image', source: { media_type: 'image/png', data: PIXEL } }]).reply('Seen')
  await page.setViewportSize({ width: 1440, height: 1400 })
  await show(open, built)
  const list = conversation(page)
  await expect(list.locator('.abandoned')).toHaveText([/Rewound past.*Try one way/, /A dead end/])
  await expect(list.locator('strong')).toHaveText('Bold')
  await expect(list.locator('.hljs-keyword')).toHaveText('const')
  await expect(list).toContainText(/Refused.*when refusing a tool.*not that.*Interrupted/s)
  await expect(list.getByRole('img', { name: 'Image' })).toHaveJSProperty('naturalWidth', 1)

  await expect(list.locator('em')).toBeHidden()
  await list.getByRole('button', { name: 'Thinking' }).click()
  await expect(list.locator('em')).toHaveText('ponder')
  await list.getByRole('button', { name: 'Edit a.ts' }).press('Enter')
  await expect(list.locator('del, ins')).toHaveText(['− old line', '+ new line'])
  await page.getByRole('combobox', { name: 'Show' }).selectOption('Messages only')
  await expect(list.getByRole('button', { name: 'Thinking' })).toBeHidden()
})

test('transcript content is plain', async ({ page, open }) => {
  const markup =
    '<img src="http://127.0.0.1:9/a.png" onerror="window.ran=1"><script>window.ran=1</script> {{ 6 * 7 }}'
  const built = session(markup)
    .prompt(markup)
    .reply(
      `${markup} ![x](http://127.0.0.1:9/b.png) [a link](http://127.0.0.1:9/) [b](javascript:window.ran=1)`,
    )
  await show(
    open,
    built.user([{ type: 'image', source: { media_type: 'image/svg+xml', data: btoa('<svg/>') } }]),
  )
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(markup)
  await expect(page.getByText('An attachment that cannot be shown')).toBeVisible()
  await page.getByText('a link', { exact: true }).click()
  await expect(conversation(page).locator('img, a, script')).toHaveCount(0)
  expect(await page.evaluate(() => window.ran)).toBeUndefined()
  expect(page.context().pages()).toHaveLength(1)
})

test('50,000 records and a 5 MB output stay a small page, with chapters and find', async ({ page, open }) => {
  const built = session('Long')
    .prompt('Begin')
    .bash('cat big.log', `${'a line of the log\n'.repeat(290_000)}THE VERY END`)
    .grow(-1_500_000)
  for (let turn = 0; built.records.length < 50_000; turn++) {
    built
      .prompt(`Step ${turn}`)
      .bash('ls', turn % 5000 === 4000 ? 'a Needle' : 'a.ts')
      .reply('Done')
    if (turn % 1000 === 999) built.compact('manual')
  }
  await show(open, built)
  const list = conversation(page)
  await page.getByRole('combobox', { name: 'Chapters' }).selectOption({ index: 2 })
  await expect(list.getByText('Step 1000')).toBeInViewport()
  await page.getByRole('combobox', { name: 'Chapters' }).selectOption({ index: 1 })
  await list.getByRole('button', { name: 'cat big.log' }).click()
  await list.getByRole('button', { name: 'Show all' }).click()
  await list.getByRole('button', { name: 'Last part' }).click()
  await expect(list).toContainText('THE VERY END')

  await page
    .getByRole('combobox', { name: 'Chapters' })
    .selectOption({ label: '8. After compaction: Step 7000' })
  await expect(list.getByText('Step 7000')).toBeInViewport()
  await page.keyboard.press('Tab')
  await page.getByRole('searchbox', { name: 'Find in this session' }).fill('needle')
  await expect(page.getByText('1 of 2')).toBeVisible()
  await page.keyboard.press('Enter')
  await expect(page.getByText('2 of 2')).toBeVisible()
  await expect(list.getByText('Step 9001')).toBeInViewport()
  expect(await page.locator('body *').count()).toBeLessThan(3000)
})
