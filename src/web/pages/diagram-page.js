/** @file The served page of the diagram. */

import { Connection } from './connection.js';
import { setUpConsole } from './console.js';
import { setUpDiagram } from './diagram.js';
import { setUpTheme } from './frame.js';

const connection = new Connection('diagram');
setUpTheme();
setUpConsole(connection);
setUpDiagram(connection);
document.getElementById('entry')?.focus();
