/** @file Reaches the pages as an editor does, in a frame, and as a forwarded port does, through an HTTPS proxy. */

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { test } from 'node:test';
import { expectTexts } from './cards.js';
import { colors, press } from './games.js';
import { enter, eventually, newPage } from './visit.js';
import { start } from './wlk.js';

/** Answers the server's port, on loopback. */
async function listen(context, server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  return server.address().port;
}

/** An HTTPS proxy that offers `target.port` under `/aula`. Some proxies pass the `Host` on, and some put their target's. */
function proxy(target, keepsHost) {
  const pem = execFileSync('openssl', 'req -x509 -newkey rsa:2048 -nodes -subj /CN=aula.test -keyout -'.split(' '), { stdio: 'pipe' });
  const forwarded = ({ url, headers }) => ({
    path: url.replace(/^\/aula/, ''),
    headers: keepsHost ? headers : { ...headers, host: `localhost:${target.port}` },
  });
  const server = https.createServer({ key: pem, cert: pem }, (request, response) => {
    if (!request.url.startsWith('/aula/')) return response.writeHead(404).end();
    const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    http.get({ host: '127.0.0.1', port: target.port, ...forwarded(request) }, relay).on('error', () => response.destroy());
  });
  return server.on('upgrade', (request, socket) => {
    const [{ path, headers }, inner] = [forwarded(request), net.connect(target.port, '127.0.0.1')];
    inner.write(`GET ${path} HTTP/1.1\r\n${Object.entries(headers).map((pair) => `${pair.join(': ')}\r\n`).join('')}\r\n`);
    for (const [from, to] of [[socket, inner], [inner, socket]]) from.on('error', () => to.destroy()).pipe(to);
  });
}

test("the diagram is served at once on an editor's command line, and only this computer's pages frame it", async (context) => {
  const files = { 'aves.wlk': 'object pepita { var property energia = 100 }' };
  const { address, terminal } = await start(context, 'repl aves.wlk --skipValidations --darkMode -p .', { files });
  const frame = `<iframe src="http://localhost:${address.port}" width="1000" height="600"></iframe>`;
  const port = await listen(context, http.createServer((_, response) => response.setHeader('Content-Type', 'text/html').end(frame)));
  const page = await newPage(context);
  await page.goto(`http://127.0.0.1:${port}`);
  terminal.type('pepita.energia(5)');
  await page.frameLocator('iframe').getByText('energia = 5').waitFor();
  assert.match((await fetch(address)).headers.get('content-security-policy'), /frame-ancestors [^;]*vscode-webview: vscode-file:/);

  const refusal = page.waitForEvent('console', (message) => message.text().includes('frame-ancestors'));
  await page.goto(`http://other.test:${port}`);
  await refusal;
  assert.equal(await page.frameLocator('iframe').locator('#objects').count(), 0);
});

for (const keepsHost of [true, false]) {
  test(`both pages work behind an HTTPS proxy that ${keepsHost ? 'keeps' : 'rewrites'} the host`, async (context) => {
    const target = { port: 0 };
    const url = `https://aula.test:${await listen(context, proxy(target, keepsHost))}/aula`;
    const { address, terminal } = await start(context, `game --public-url ${url}`);
    target.port = Number(address.port);
    await eventually(() => assert.ok(terminal.text.includes(`${url}/`)));
    const page = await newPage(context);
    await page.goto(`${url}/`);
    await eventually(async () => assert.ok((await colors(page, 10, 3, 3, 1)).length > (await colors(page, 10, 5, 3, 1)).length + 3));
    await press(page, 'ArrowRight');
    assert.equal(await enter(page, 'hector.position()'), '✓ 4@3');
    await page.goto(`${url}/diagram/`);
    await expectTexts(page, '#lines .answer', ['✓ 4@3']);
    await page.getByText('position = 4@3').waitFor();

    const refusal = page.waitForResponse((response) => response.status() === 403);
    await page.goto(`${url.replace('aula.test', 'other.test')}/`);
    await refusal;
    assert.equal(await page.locator('#lines pre').count(), 0);
  });
}
