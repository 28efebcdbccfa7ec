/** @file The lesson of `docs/teaching.md`, as steps to click through. Its entries are taken from that page. */

import { element, holding, pick } from '../../web/pages/frame.js';
import entries from './generated/lesson.json' with { type: 'json' };
import { onClick } from './notices.js';
import { showFirstView } from './views.js';

/** @import { World } from './world.js' */

/** Each part's title and introduction. */
const parts = () => [
  pick(
    'A message\nPepita is an object, and all that we can do with her is to send her messages. Some are questions. Others are orders, which may change her.',
    'Un mensaje\nPepita es un objeto, y lo único que podemos hacer con ella es mandarle mensajes. Algunos son preguntas. Otros son órdenes, que pueden cambiarla.',
  ),
  pick(
    "References\nRoque looks after a bird. A variable doesn't hold a copy of an object: it points at it. Watch two arrows meet at one card.",
    'Referencias\nRoque cuida un ave. Una variable no guarda una copia del objeto: lo apunta. Mirá cómo dos flechas llegan a la misma tarjeta.',
  ),
  pick(
    "Who sends what to whom\nRoque never touches Pepita's energy. :trace shows each object doing its own part.",
    'Quién le manda qué a quién\nRoque nunca toca la energía de Pepita. Con :trace se ve a cada objeto haciendo su parte.',
  ),
  pick(
    'Polymorphism\nGive Roque another bird, and a food made up on the spot. His code is the same, because the messages are. What makes something a food?',
    'Polimorfismo\nDale a Roque otra ave, y una comida inventada en el momento. Su código es el mismo, porque los mensajes son los mismos. ¿Qué hace que algo sea comida?',
  ),
  pick(
    "Exceptions\nMilena's birds all fly, or none does. Pepón can't fly 6 km, so she refuses, and nothing changes.",
    'Excepciones\nLas aves de Milena vuelan todas, o ninguna. Pepón no puede volar 6 km, así que ella se niega, y nada cambia.',
  ),
];

/** @param {World} world */
export function setUpLesson(world) {
  let current = 0;

  /** @param {string} text */
  function step(text) {
    const [item, button] = [document.createElement('li'), holding('button', text)];
    button.addEventListener('click', () => {
      world.send({ type: 'entry', text });
      item.className = 'sent';
    });
    item.append(button);
    return item;
  }

  /** @param {number} part */
  function show(part) {
    const [title, introduction] = parts()[(current = part)].split('\n');
    element('part').textContent = `${part + 1}/${entries.length} · ${title}`;
    element('introduction').textContent = introduction;
    element('steps').replaceChildren(...entries[part].map(step));
    element('previous-part').hidden = part === 0;
    element('next-part').hidden = part === entries.length - 1;
  }

  /** @param {number} part Each starts on a fresh world. */
  function turnTo(part) {
    show(part);
    showFirstView();
    world.open({ mode: 'classroom' });
    element('steps').querySelector('button')?.focus();
  }

  onClick('previous-part', () => turnTo(current - 1));
  onClick('next-part', () => turnTo(current + 1));
  onClick('farm', () => world.send({ type: 'entry', text: ':game' }));
  onClick('jack', () => world.send({ type: 'entry', text: ':game jack' }));
  show(0);
}
