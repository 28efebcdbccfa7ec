/** @file `wlk dap`, driven by the test client of the protocol's makers. */

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { DebugClient } from '@vscode/debugadapter-testsupport';

import { PATIENCE_MS, folderWith } from '../wlk.js';
import { FILES } from './project.js';

async function connect(t) {
  const project = fs.realpathSync(folderWith({ ...FILES, 'roque.wlk': '' }));
  const client = new DebugClient(process.env.WLK, 'dap', 'wlk', { env: { ...process.env, WLK_LANG: 'en' } });
  client.defaultTimeout = PATIENCE_MS;
  await client.start();
  t.after(async () => {
    await client.stop();
    fs.rmSync(project, { recursive: true });
  });
  return { client, project };
}

test('it stops at a breakpoint, steps forwards and back, and stops at the failure', async (t) => {
  const { client, project } = await connect(t);
  const [birds, threadId] = [path.join(project, 'aves.wlk'), 1];
  const move = async (request, reason, place) => (await Promise.all([client.assertStoppedLocation(reason, place), request({ threadId })]))[0];
  const evaluate = async (expression, stack) => (await client.evaluateRequest({ expression, frameId: stack.body.stackFrames[0].id })).body.result;

  await client.hitBreakpoint({ project, file: 'aves.wtest', test: 'vuela' }, { path: birds, line: 6 });
  const after = await move((it) => client.nextRequest(it), 'step', { line: 10 });
  assert.equal(await evaluate('pepita.energia()', after), '96');
  const before = await move((it) => client.reverseContinueRequest(it), 'breakpoint', { path: birds, line: 6 });
  assert.equal(await evaluate('[energia, gasto]', before), '[100, 4]');
  const first = await move((it) => client.stepBackRequest(it), 'step', { path: birds, line: 5 });

  const { scopes } = (await client.scopesRequest({ frameId: first.body.stackFrames[0].id })).body;
  const { variables } = (await client.variablesRequest(scopes[0])).body;
  assert.equal(variables.find(({ name }) => name === 'km').value, '3');

  await client.setBreakpointsRequest({ source: { path: birds }, breakpoints: [] });
  await client.setExceptionBreakpointsRequest({ filters: ['uncaught'] });
  await move((it) => client.continueRequest(it), 'exception', { line: 10 });
  await Promise.all([client.waitForEvent('terminated'), client.continueRequest({ threadId })]);
});

test("it plays a program's keys, and shows what it prints", async (t) => {
  const { client, project } = await connect(t);
  await Promise.all([
    client.configurationSequence(),
    client.launch({ project, program: 'main.jugar', keys: 'a' }),
    client.assertOutput('stdout', 'tecla apretada\n'),
    client.waitForEvent('terminated'),
  ]);
});
