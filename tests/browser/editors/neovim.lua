-- Uses `wlk lsp` from Neovim, set up by the lines of `docs/editors.md`. Any error fails the test.

local function await(what, condition)
  assert(vim.wait(60000, condition, 50), 'never: ' .. what)
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
end

vim.cmd('filetype on')
dofile('setup.lua')
vim.cmd.edit('roque.wlk')

await('a problem', function() return #vim.diagnostic.get(0) == 1 end)
local problem = vim.diagnostic.get(0)[1]
assert(problem.code == 'missingReference' and problem.lnum == 3, vim.inspect(problem))

vim.api.nvim_win_set_cursor(0, { problem.lnum + 1, problem.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('`pepita`') ~= nil end })
await('the fix', function() return text():find('= pepita\n') and #vim.diagnostic.get(0) == 0 end)

local typed = '  method entrenar() { self.ave().vo'
vim.api.nvim_buf_set_lines(0, 4, 4, true, { typed .. ' }' })
local place = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = 4, character = #typed } }
local _, answer = next(vim.lsp.buf_request_sync(0, 'textDocument/completion', place, 60000))
local volar = vim.iter(answer.result.items):find(function(item) return vim.startswith(item.label, 'volar') end)
assert(volar and volar.textEdit.range.start.character == #typed - 2, vim.inspect(answer))

vim.api.nvim_buf_set_lines(0, 4, 5, true, {})
vim.cmd.write()
vim.cmd.make({ bang = true, mods = { silent = true } })
local report = vim.iter(vim.fn.getqflist()):map(function(line) return line.text end):join('\n')
assert(report:find('1 passed') and report:find('1 failed'), report)
io.write('all went well\n')
