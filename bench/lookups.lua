-- For wrk: look-ups of random keys. Usage: wrk -s lookups.lua URL -- KEYS (TARGET BODY ROWS)...
-- Each request takes the next triple. KEY stands for the key, an empty BODY for a GET, and ROWS is 1, or 0 for a query
-- that must be refused. The last line of the output is JSON.
local threads, kinds, keys, turn = {}, {}, 0, 0
local refusable = false
wrong = 0 -- global, so that done() can get it from each thread

function setup(thread)
    table.insert(threads, thread)
end

function init(arguments)
    math.randomseed(os.time())
    keys = tonumber(arguments[1])
    for i = 2, #arguments, 3 do
        table.insert(kinds, {target = arguments[i], body = arguments[i + 1]})
        refusable = refusable or arguments[i + 2] == "0"
    end
end

function request()
    turn = turn % #kinds + 1
    local kind, key = kinds[turn], math.random(keys)
    local target = kind.target:gsub("KEY", key)
    local body = kind.body:gsub("KEY", key)
    if body == "" then return wrk.format("GET", target, {Accept = "text/csv"}) end
    return wrk.format("POST", target, {["Content-Type"] = "application/json"}, body)
end

function response(status, _, body)
    if status == 400 and refusable then return end
    if status ~= 200 or not body:match("^[^\n]+\n%d[^\n]*\n$") then wrong = wrong + 1 end
end

function done(summary, latency)
    local errors = summary.errors
    local faults = errors.connect + errors.read + errors.write + errors.timeout
    for _, thread in ipairs(threads) do faults = faults + thread:get("wrong") end
    print(string.format('{"requests": %d, "seconds": %f, "median": %f, "p99": %f, "longest": %f, "faults": %d}',
        summary.requests, summary.duration / 1e6, latency:percentile(50) / 1e6, latency:percentile(99) / 1e6,
        latency.max / 1e6, faults))
end
