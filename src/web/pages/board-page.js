/** @file The served page of the board. */

import { setUpBoard } from './board.js';
import { Connection } from './connection.js';
import { setUpConsole } from './console.js';
import { setUpTheme } from './frame.js';

const connection = new Connection('board');
setUpTheme();
setUpConsole(connection);
setUpBoard(connection, document.body);
