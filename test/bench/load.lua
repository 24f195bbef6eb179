-- Sends the bodies of a file in turn, and counts the replies that are not good ones.
local requests, count, sent = {}, 0, 0
local threads = {}
bad = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  for body in io.lines(args[1]) do
    count = count + 1
    requests[count] = wrk.format("POST", nil, nil, body)
  end
  expected = args[2]
  if args[3] ~= "check" then response = nil end
end

function request()
  sent = sent + 1
  return requests[(sent - 1) % count + 1]
end

function response(status, _, body)
  if status ~= 200 or not body:find(expected, 1, true) or body:find('"isError":true', 1, true) then
    bad = bad + 1
  end
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.timeout + errors.status
  for _, thread in ipairs(threads) do failed = failed + thread:get("bad") end
  io.write(string.format('RESULT {"requests":%d,"seconds":%f,"p50":%f,"p99":%f,"failed":%d}\n',
    summary.requests, summary.duration / 1e6, latency:percentile(50) / 1000,
    latency:percentile(99) / 1000, failed))
end
