-- Strings: SIZE sentences built, split, searched and joined again.
local birds = { "pepita", "pepon", "pipa", "josefina" }
local checksum = 0
for n = 1, tonumber(arg[1]) do
  local sentence = birds[n % 4 + 1] .. " flew " .. n .. " km and ate " .. n % 13 .. " seeds"
  local letters = {}
  for word in sentence:gmatch("[^ ]+") do letters[#letters + 1] = word:sub(1, 1):upper() end
  local initials = table.concat(letters, "-")
  checksum = checksum + #sentence + (sentence:find("km", 1, true) - 1) + #initials
  if sentence:sub(1, 3) == "pep" and initials:find("1", 1, true) then checksum = checksum + 1 end
end
print(checksum)
