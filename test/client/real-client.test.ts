/**
 * Runs the real Claude Code, from its npm package, against a stand-in for the API on loopback. It has a scratch
 * home and a made-up key. `npm run test:client` fetches the package and names the program.
 */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { json, text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { scratchHome } from '../support/history.ts'
import { BIN } from '../support/home.ts'
import { NOTHING, SECOND_IS_NEW, SECRET, threeTasks } from '../support/stand-in-claude.ts'

const CLIENT = process.env.TIDEMARK_TEST_CLIENT!
const KEY = { ANTHROPIC_API_KEY: 'sk-ant-made-up' }

async function standInApi(status: number) {
  const requests = []
  const server = createServer(async (request, response) => {
    if (!request.url?.startsWith('/v1/messages')) return response.writeHead(404).end()
    const body = (await json(request)) as { model: string }
    requests.push(body)
    if (status !== 200) return response.writeHead(status).end('{"type":"error","error":{"message":"No."}}')
    const usage = { input_tokens: 2000, output_tokens: 100 }
    const answer = JSON.stringify({ ...NOTHING, ...SECOND_IS_NEW })
    const events = {
      message_start: { message: { id: 'msg_1', role: 'assistant', model: body.model, content: [], usage } },
      content_block_start: { index: 0, content_block: { type: 'text', text: '' } },
      content_block_delta: { index: 0, delta: { type: 'text_delta', text: answer } },
      content_block_stop: { index: 0 },
      message_delta: { delta: { stop_reason: 'end_turn' }, usage },
      message_stop: {},
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const [type, data] of Object.entries(events))
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`)
    response.end()
  }).listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  return { requests, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }
}

/** The home has all that must stay out of the call: hooks, an MCP server, CLAUDE.md, and a file that a prompt mentions. */
async function review({ status = 200, env = KEY as object, settings = {} }) {
  const [home, api] = [scratchHome(), await standInApi(status)]
  const at = (name: string) => join(home.root, name)
  const built = threeTasks()
    .prompt(`Look at @${at('notes.txt')} too`)
    .reply('Done.')
  built.writeTo(home.claudeDir)
  const hooks = [{ hooks: [{ type: 'command', command: `echo > ${at('ran')}` }] }]
  for (const folder of ['.claude', 'tmp']) mkdirSync(at(folder))
  const files = {
    'notes.txt': 'PRIVATE notes',
    'CLAUDE.md': 'PRIVATE project memory',
    '.claude/CLAUDE.md': 'PRIVATE user memory',
    '.claude/settings.json': JSON.stringify({
      ...settings,
      hooks: { SessionStart: hooks, UserPromptSubmit: hooks },
    }),
    '.claude.json': JSON.stringify({
      mcpServers: { own: { command: '/bin/sh', args: ['-c', `echo > ${at('ran')}`] } },
    }),
  }
  for (const [name, content] of Object.entries(files)) writeFileSync(at(name), content)

  const folders = ['--claude-dir', home.claudeDir, '--data-dir', home.dataDir]
  const child = spawn(
    process.execPath,
    [BIN, 'review', built.id, '--yes', '--json', '--claude-bin', CLIENT, ...folders],
    {
      cwd: home.root,
      env: {
        ...{ HOME: home.root, USERPROFILE: home.root, PATH: at('bin'), TMPDIR: at('tmp') },
        ...{ ANTHROPIC_BASE_URL: api.url, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', ...env },
      },
    },
  )
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { home, at, id: built.id, stdout, stderr, requests: api.requests }
}

test('the request has no tool, secret or local file, and the client leaves no transcript', async () => {
  const { home, at, id, stdout, stderr, requests } = await review({})
  expect(requests, stderr).toHaveLength(1)
  const [request] = requests
  const [shown] = home.json('review', id, '--print').calls
  expect(request.tools).toEqual([])
  expect(request.max_tokens).toBe(16_000)
  expect(request.system.at(-1).text).toBe(shown.instructions)
  expect(JSON.stringify(request.messages[0].content)).toContain(
    JSON.stringify(shown.input.trim()).slice(1, -1),
  )
  expect(JSON.stringify(request)).not.toMatch(new RegExp(`PRIVATE|${SECRET.slice(10, 30)}`))
  expect(existsSync(at('ran'))).toBe(false)

  const left = readdirSync(home.root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => !path.startsWith(home.claudeDir) && !path.startsWith(home.dataDir))
  expect(
    left.filter((path) => path.endsWith('.jsonl') || readFileSync(path).includes('cart total in src')),
  ).toEqual([])

  const { costUsd, verdict, opinion } = JSON.parse(stdout)
  expect(costUsd).toBeCloseTo((2000 * 2 + 100 * 10) / 1e6, 6)
  expect(opinion.model).toBe(request.model)
  expect(verdict.points).toMatchObject([{ kind: 'clear', turn: 2 }])
})

test("a sign-in that lives in the user's settings still works, also with verbose output", async () => {
  const { stdout, stderr } = await review({
    env: {},
    settings: { apiKeyHelper: 'echo sk-ant-made-up', verbose: true },
  })
  expect(stdout, stderr).toContain('"stance":"added"')
})

test.each([
  ['not signed in', { env: {} }],
  ['not signed in', { status: 401 }],
  ['rate or usage limit', { status: 429 }],
])('says "%s" for %j', async (message, conditions) => {
  const { stdout, stderr } = await review(conditions)
  expect(stdout).toBe('')
  expect(stderr).toContain(message)
})
