-- Uses the keys of docs/editors.md on the files that test_lsp.py has written. Neovim's columns are bytes.

local function await(what, holds)
  assert(vim.wait(30000, holds, 10), "timed out waiting for " .. what)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "x", false)
end

-- Waits for a floating window with this text, and closes it.
local function await_float(text)
  await(text, function()
    for _, window in ipairs(vim.api.nvim_list_wins()) do
      local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
      if vim.api.nvim_win_get_config(window).relative ~= "" and table.concat(lines):find(text, 1, true) then
        vim.api.nvim_win_close(window, true)
        return true
      end
    end
  end)
end

local function visit()
  await("an error", function() return #vim.diagnostic.get(0) == 1 end)
  local found = vim.diagnostic.get(0)[1]
  assert(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) == "nimm", vim.inspect(found))
  press("2Ggl")
  await_float("Did you mean `nim`?")
  press("$hciw3<Esc>")
  await("the error to go", function() return #vim.diagnostic.get(0) == 0 end)

  press("0fmK")
  await_float("mine[k](n)")

  -- Completions come only while Neovim is inserting, so this leaves that mode from a timer.
  local offered
  local timer = vim.fn.timer_start(10, function()
    local items = vim.fn.complete_info().items
    if offered or #items == 0 then return end
    offered = items[1].word
    vim.api.nvim_input("<Esc>")
  end, { ["repeat"] = -1 })
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes('o"😀"; mi<C-X><C-O>', true, false, true), "x!", false)
  vim.fn.timer_stop(timer)
  assert(offered == "mine" and vim.fn.getline(3) == '"😀"; mine', vim.fn.getline(3))

  vim.cmd("set hidden")
  press("gd")
  await("the definition", function() return vim.fn.expand("%:t") == "mes règles.game" end)
  assert(vim.fn.line(".") == 2 and vim.fn.col(".") == 6)

  press("gO")
  await("the outline", function() return #vim.fn.getqflist() + #vim.fn.getloclist(0) == 3 end)
end

local succeeded, problem = pcall(visit)
if not succeeded then io.stderr:write(problem .. "\n") end
vim.cmd(succeeded and "quitall!" or "cquit")
