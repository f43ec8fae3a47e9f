import { describe, expect, it } from 'vitest'
import { parseLine } from '../../src/main/transcript/line.ts'
import { splitLines } from '../../src/main/transcript/split.ts'

const parse = (record) => parseLine(Buffer.from(JSON.stringify(record)))
const user = (content, line = {}) => parse({ type: 'user', message: { content }, ...line }).parts
const assistant = (usage, line = {}, message = {}) =>
  parse({
    type: 'assistant',
    message: { id: 'm1', model: 'claude-opus-5-6', content: [], usage, ...message },
    ...line,
  })
const result = (content, line = {}) =>
  user([{ type: 'tool_result', tool_use_id: 't', is_error: true, content }], line)

describe('what a user line is', () => {
  it.each([
    ['a typed prompt', 'Fix the cart', {}, { kind: 'prompt', route: 'typed' }],
    ["a prompt that opens with the user's own tag", '<button> is too small', {}, { kind: 'prompt' }],
    ['an accepted plan', 'Implement the following plan:\n# Cart', {}, { kind: 'prompt', route: 'plan' }],
    [
      'a custom command',
      '<command-message>x</command-message><command-name>/fix</command-name><command-args>12</command-args>',
      {},
      { kind: 'prompt', text: '/fix 12' },
    ],
    ['a built-in command', '<command-name>/clear</command-name>', {}, { kind: 'command', name: '/clear' }],
    ['a shell escape', '<bash-input>ls</bash-input>', {}, { kind: 'command', text: 'ls' }],
    ['text from the client', 'Remember this', { isMeta: true }, { kind: 'note' }],
    ['a task notification', 'done', { origin: { kind: 'task-notification' } }, { kind: 'note' }],
    ['an interrupt', '[Request interrupted by user for tool use]', {}, { kind: 'interrupt' }],
    [
      'a summary without its flag',
      'This session is being continued from a previous conversation.',
      {},
      { kind: 'summary' },
    ],
    ["a subagent's brief", 'Survey the code', { isSidechain: true }, { kind: 'prompt', route: 'agent' }],
  ])('%s', (_, content, line, part) => expect(user(content, line)).toMatchObject([part]))

  it('keeps the prompt that follows editor state', () => {
    expect(user('<ide_opened_file>a.ts</ide_opened_file>\nWhy is this slow?')).toMatchObject([
      { kind: 'note' },
      { kind: 'prompt', text: 'Why is this slow?' },
    ])
  })

  it("takes a refusal's reason and a queued message as the user's words", () => {
    const refusal = result(
      "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nuse pnpm",
    )
    expect(refusal).toMatchObject([
      { halt: 'refused' },
      { kind: 'prompt', route: 'refusal', text: 'use pnpm' },
    ])
    const queued = (commandMode) =>
      parse({ type: 'attachment', attachment: { type: 'queued_command', prompt: 'wait', commandMode } }).parts
    expect(queued('prompt')).toMatchObject([{ kind: 'prompt', route: 'queued' }])
    expect(queued('task-notification')).toMatchObject([{ kind: 'note' }])
  })

  it.each([
    ['Sibling tool call errored', {}, 'cancelled'],
    ['x', { toolDenialKind: 'user-rejected', toolCallEnded: 'stopped_during_run' }, 'cancelled'],
    ['Permission to use Bash has been denied.', {}, 'denied'],
    ['Exit code 1\nPermission denied', {}, undefined],
  ])('tells a halted tool from a failed one: %s', (text, line, halt) =>
    expect(result(text, line)[0].halt).toBe(halt),
  )
})

describe('usage', () => {
  it('takes the context of an advisor call from its last round', () => {
    const iterations = [
      { type: 'message', cache_read_input_tokens: 149_000 },
      { type: 'advisor_message', model: 'claude-fable-5-2', input_tokens: 200_000 },
      { type: 'message', cache_read_input_tokens: 151_000 },
    ]
    expect(assistant({ cache_read_input_tokens: 300_000, iterations }).response).toMatchObject({
      context: 151_000,
      usage: { read: 300_000 },
      advisors: [{ model: 'claude-fable-5-2', usage: { input: 200_000 } }],
    })
  })

  it('keeps the cache writes of a zeroed response, and gives it no context', () => {
    const { response } = assistant({
      input_tokens: 0,
      cache_creation_input_tokens: 0,
      cache_creation: { ephemeral_5m_input_tokens: 70, ephemeral_1h_input_tokens: 30 },
    })
    expect(response).toMatchObject({ context: 0, usage: { write5m: 70, write1h: 30 } })
  })

  it('counts no synthetic line, unmetered line or request blob', () => {
    expect(assistant({ input_tokens: 5 }, {}, { model: '<synthetic>' }).response).toBeUndefined()
    expect(assistant({ input_tokens: 5 }, { isUnmetered: true }).response).toBeUndefined()
    expect(assistant({ input_tokens: 5 }, { type: 'api-request-blob' })).toMatchObject({
      known: true,
      response: undefined,
    })
  })

  it('marks a placeholder output count as a lower bound', () => {
    const content = [{ type: 'text', text: 'word '.repeat(200) }]
    expect(assistant({ input_tokens: 5, output_tokens: 2 }, {}, { content }).response.outputIsFloor).toBe(
      true,
    )
    expect(assistant({ input_tokens: 5, output_tokens: 210 }, {}, { content }).response.outputIsFloor).toBe(
      false,
    )
  })

  it.each([
    'Claude AI usage limit reached|1750000000',
    'Limit reached · resets 3pm',
    "You've hit your session limit",
  ])('knows "%s" as a rate limit', (text) => {
    expect(
      assistant({}, {}, { model: '<synthetic>', content: [{ type: 'text', text }] }).parts,
    ).toMatchObject([{ rateLimit: true }])
  })
})

it('splits on line feeds alone, across pieces', () => {
  const bytes = Buffer.from('a\u2028한\nb')
  const lines = [...splitLines([bytes.subarray(0, 5), bytes.subarray(5)], 0)]
  expect(lines.map(({ bytes, terminated }) => [bytes.toString(), terminated])).toEqual([
    ['a\u2028한', true],
    ['b', false],
  ])
})
