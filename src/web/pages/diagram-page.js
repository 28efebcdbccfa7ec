/** @file The served page of the diagram. */

import { Connection } from './connection.js';
import { setUpConsole } from './console.js';
import { setUpDiagram } from './diagram.js';
import { setUpTheme } from './frame.js';
import { setUpPanel } from './panel.js';

const connection = new Connection('diagram');
setUpTheme();
setUpConsole(connection);
setUpDiagram(connection);
setUpPanel();
