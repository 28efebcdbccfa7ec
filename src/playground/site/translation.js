/** @file Puts the page in the browser's language. Its HTML has each text as `{{English|Español}}`, as the served pages do. */

/** `?lang=` wins, and then the first of the browser's languages that wlk speaks. */
export function translate() {
  const asked = [new URLSearchParams(location.search).get('lang') ?? '', ...navigator.languages];
  const language = asked.map((tag) => tag.slice(0, 2)).find((it) => it === 'es' || it === 'en') ?? 'en';
  document.documentElement.lang = language;
  const walker = document.createTreeWalker(document.body);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const part of node instanceof Element ? node.attributes : [node]) {
      part.nodeValue &&= part.nodeValue.replace(/{{(.*?)\|(.*?)}}/gs, language === 'es' ? '$2' : '$1');
    }
  }
  document.body.hidden = false;
}
