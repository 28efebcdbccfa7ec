/** @file Starts `wlk lsp`, and asks it which tests and programs a file has. */

import { DocumentSymbolRequest, LanguageClient } from 'vscode-languageclient/node';

import { binary, withLanguage } from './tool.js';

/** @import * as vscode from 'vscode' */
/** @import { DocumentSymbol } from 'vscode-languageclient' */

/**
 * @typedef {object} Runnable
 * @property {'describe' | 'test' | 'program'} kind
 * @property {string} name
 * @property {vscode.Range} range
 * @property {Runnable[]} inside
 */

export class Server {
  #client = newClient();

  start() {
    return this.#client.start();
  }

  /** For when the settings have changed. */
  async restart() {
    const old = this.#client;
    this.#client = newClient();
    await old.dispose().catch(() => {});
    await this.start();
  }

  dispose() {
    return this.#client.dispose();
  }

  /**
   * @param {vscode.Uri} file
   * @returns {Promise<Runnable[]>}
   */
  async runnablesIn(file) {
    const client = this.#client;
    const textDocument = { uri: client.code2ProtocolConverter.asUri(file) };
    const symbols = await client.sendRequest(DocumentSymbolRequest.type, { textDocument }).catch(() => null);
    /** @type {(symbol: DocumentSymbol) => Runnable[]} */
    const runnables = ({ name, detail, range, children = [] }) => {
      const [kind, inside] = [detail?.replace('only ', ''), children.flatMap(runnables)];
      if (kind !== 'describe' && kind !== 'test' && kind !== 'program') return inside;
      return [{ kind, name, range: client.protocol2CodeConverter.asRange(range), inside }];
    };
    return /** @type {DocumentSymbol[]} */ (symbols ?? []).flatMap(runnables);
  }
}

function newClient() {
  const documentSelector = ['file', 'untitled'].map((scheme) => ({ language: 'wollok', scheme }));
  return new LanguageClient('wlk', { command: binary(), args: withLanguage('lsp') }, { documentSelector });
}
