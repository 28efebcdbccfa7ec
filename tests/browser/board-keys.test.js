/** @file The keys on the board's page, and where the focus leaves them. */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { play, press, printed } from './games.js';
import { enter, eventually, visit } from './visit.js';

const saying = (...keys) => keys.map((key) => `keyboard.${key}().onPressDo { console.println("${key}") }`).join('\n');

test('a key acts while it is held, and is let go when the focus leaves', async (context) => {
  const { page } = await play(
    context,
    `keyboard.a().whilePressedDo({ counter.count(counter.count() + 1) if (counter.count() == 3) console.println("3") }, 20)
     keyboard.a().onReleaseDo { console.println("up") }`,
  );
  await page.keyboard.down('a');
  await printed(page, '3');
  await page.keyboard.up('a');
  await printed(page, '3 up');
  await page.keyboard.down('a');
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await printed(page, '3 up up');
  await page.keyboard.down('a');
  const count = await enter(page, 'counter.count()');
  await printed(page, '3 up up up');
  await sleep(200);
  assert.equal(await enter(page, 'counter.count()'), count);
});

test("the farm's arrows repeat, and its other keys don't", async (context) => {
  const { page } = await visit(context, 'game');
  for (const key of ['ArrowUp', 'm']) {
    for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down(key);
    await page.keyboard.up(key);
  }
  assert.equal(await enter(page, '[hector.position(), campo.plantas().size()]'), '✓ [3@6, 1]');
});

test('punctuation goes by the character typed, and an arrow fires under Alt or Control', async (context) => {
  const { page } = await play(context, saying('minusKey', 'slash', 'plusKey', 'left', 'up', 'num7'));
  const spanish = [['Slash', '-'], ['Digit7', '/'], ['Minus', "'"], ['Minus', '?'], ['BracketRight', '+'], ['Equal', '¡']];
  for (const [code, key] of spanish) {
    for (const type of ['keydown', 'keyup']) await page.dispatchEvent('#board', type, { code, key });
  }
  await press(page, 'Alt+ArrowLeft Control+ArrowUp');
  await printed(page, 'minusKey slash plusKey left up');
});

test('the keys come back to the game after a link, and after Esc at the prompt', async (context) => {
  const { page } = await play(context, saying('space', 'enter'));
  const [diagram] = await Promise.all([page.context().waitForEvent('page'), page.click('text=Diagram')]);
  await diagram.close();
  await page.keyboard.press('Space');
  await enter(page, '1');
  await page.getByText('Esc gives the keys back').waitFor();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Enter');
  await printed(page, 'space enter');
  assert.ok(await page.isHidden('#typing'));
});

test('the legend names keys as a keyboard does, and tells handlers in words', async (context) => {
  const handler = 'if (counter.count() < 100 and game.running()) { counter.count(7) }';
  const { page } = await play(context, `keyboard.alt().onPressDo { ${handler} }`);
  await eventually(async () => assert.match(await page.innerText('#keys'), /^Alt\s+counter: count 7$/));
  await page.click('#keys button');
  assert.equal(await enter(page, 'counter.count()'), '✓ 7');
});

test('an endless timer is turned off once stopped, with the button in view in full screen', async (context) => {
  const endless = '1000000.times { i => 1000000.times { j => counter.count(1) } }';
  const { page } = await play(context, `${saying('p')} keyboard.e().onPressDo { game.onTick(10, "spin", { ${endless} }) }`);
  await page.click('#enlarge');
  await page.waitForFunction(() => document.fullscreenElement);
  await press(page, 'e');
  await page.click('#stop');
  await page.getByText('The timer "spin" didn\'t finish').waitFor();
  await press(page, 'p');
  await printed(page, 'p');
  await page.locator('#pause').waitFor();
});
