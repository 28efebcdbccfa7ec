/** @file Reads the LCOV that `wlk test --lcov` writes. */

import * as vscode from 'vscode';

/**
 * @param {string} lcov
 * @returns {[file: string, lines: vscode.StatementCoverage[]][]}
 */
export function coverageIn(lcov) {
  return [...lcov.matchAll(/^SF:(.*)$([^]*?)^end_of_record$/gm)].map(([, file, record]) => [
    file,
    [...record.matchAll(/^DA:(\d+),(\d+)/gm)].map(([, line, runs]) => {
      const branches = [...record.matchAll(new RegExp(`^BRDA:${line},.*,(.*)$`, 'gm'))];
      const parts = branches.map(([, taken]) => new vscode.BranchCoverage(Number(taken) > 0));
      return new vscode.StatementCoverage(Number(runs) > 0, new vscode.Position(Number(line) - 1, 0), parts);
    }),
  ]);
}
