"""The Lua scripts. Each does all its checks before its first write, since an error rolls nothing back."""

from hashlib import sha1

from fusefuda.store.interface import RENEWAL_SLACK
from fusefuda.store.redis.layout import CHANGED_PREFIX, index_key, value_key

SOURCES: list[str] = []

_SHARED = f"""
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function begins(entry, head)
  return entry and string.sub(entry, 1, #head) == head
end

local function head_of(entry)
  return string.sub(entry, 1, 5 + (string.byte(entry, 5) or 0))
end

-- For keys that the nodes fill again by themselves: one of the wrong type is dropped.
local function expect(key, kind)
  local found = redis.call('TYPE', key).ok
  if found ~= kind and found ~= 'none' then redis.call('DEL', key) end
end

-- A key of the wrong type reads as an empty one.
local function list_of(...)
  local reply = redis.pcall(...)
  return reply.err and {{}} or reply
end

local function expire_together(lifetime)
  local moment = string.format('%d', now() + lifetime)
  redis.call('PEXPIREAT', KEYS[2], moment)
  redis.call('PEXPIREAT', KEYS[1], moment)
end

-- The message may be lost; the note in the node's set stays until it is fetched.
local function tell(changed, publish, channel, code)
  expect(changed, 'set')
  redis.call('SADD', changed, code)
  redis.call('EXPIRE', changed, 3600)
  redis.pcall(publish, channel, code)
end

-- Each node listens on a channel of its own, so a room held by one node causes no traffic.
-- On a cluster `channels` is empty: the nodes' keys are in other slots, so it gives the nodes to tell.
local function notify(holders, channels, sender, code)
  local untold = {{}}
  for _, node in ipairs(list_of('HKEYS', holders)) do
    if node ~= sender and channels == '' then
      untold[#untold + 1] = node
    elseif node ~= sender then
      tell('{CHANGED_PREFIX}' .. node, 'PUBLISH', channels .. node, code)
    end
  end
  return #untold > 0 and untold or 1
end
"""


def _script(body: str) -> bytes:
    source = _SHARED + body
    SOURCES.append(source)
    return sha1(source.encode(), usedforsecurity=False).hexdigest().encode()


# KEYS: journal, snapshots, holders.
APPEND = _script(f"""
local after, entry, number, lifetime, channels, sender, code, snapshot = unpack(ARGV)
if not begins(redis.call('LINDEX', KEYS[1], -1), after) then
  return begins(redis.call('LINDEX', KEYS[1], number), head_of(entry)) and 1 or 0
end
if snapshot then redis.call('HSET', KEYS[2], 'latest', snapshot, 'number', number) end
redis.call('RPUSH', KEYS[1], entry)
local left, least = redis.call('PTTL', KEYS[1]), tonumber(lifetime)
local most = math.ceil(least * {RENEWAL_SLACK})
if left < least or left > most then expire_together(most) end
return notify(KEYS[3], channels, sender, code)
""")

# KEYS: journal, snapshots. Gives 1 if made, 2 if it starts with this very entry, 0 if it is another's.
CREATE = _script("""
local lifetime, first, number, latest = unpack(ARGV, 1, 4)
local existing = redis.call('LINDEX', KEYS[1], 0)
if existing then return begins(existing, head_of(ARGV[5])) and 2 or 0 end
expect(KEYS[2], 'hash')
redis.call('HSET', KEYS[2], 'first', first, 'number', number, 'latest', latest)
for index = 5, #ARGV do redis.call('RPUSH', KEYS[1], ARGV[index]) end
expire_together(lifetime)
return 1
""")

# KEYS: journal, snapshots, holders.
REWRITE = _script("""
local after, channels, sender, code, first, number, latest = unpack(ARGV, 1, 7)
local last = redis.call('LINDEX', KEYS[1], -1)
if not last then return 0 end
if string.sub(head_of(last), 6) ~= after then
  local head = head_of(ARGV[#ARGV])
  return string.sub(head, 6) ~= after and begins(redis.call('LINDEX', KEYS[1], #ARGV - 8), head) and 1 or 0
end
redis.call('HSET', KEYS[2], 'first', first, 'number', number, 'latest', latest)
-- The list is never empty, so it keeps its expiry.
for index = 8, #ARGV do redis.call('RPUSH', KEYS[1], ARGV[index]) end
redis.call('LTRIM', KEYS[1], 7 - #ARGV, -1)
return notify(KEYS[3], channels, sender, code)
""")

# KEYS: journal, snapshots. Puts an archive in the place of a journal that still ends with `last`.
# It deletes first: new keys are smaller than emptied ones, and a full Redis lets such a script go on.
COMPACT = _script("""
local last, snapshot, archive = unpack(ARGV)
if not begins(redis.call('LINDEX', KEYS[1], -1), last) then return 0 end
local moment = redis.call('PEXPIRETIME', KEYS[1])
redis.call('DEL', KEYS[1], KEYS[2])
redis.call('HSET', KEYS[2], 'first', snapshot, 'number', 0, 'latest', '')
redis.call('RPUSH', KEYS[1], archive)
if moment > 0 then
  for at = 1, 2 do redis.call('PEXPIREAT', KEYS[at], string.format('%d', moment)) end
end
return 1
""")

# KEYS: journal, snapshots.
LOAD = _script("""
local number = redis.call('HGET', KEYS[2], 'number')
if redis.call('EXISTS', KEYS[1]) == 0 then return false end
if not (number and #number < 10 and (number == '0' or string.match(number, '^[1-9]%d*$'))) then
  return {0, false, {}}
end
local snapshot = redis.call('HGET', KEYS[2], number == '0' and 'first' or 'latest')
return {tonumber(number), snapshot, redis.call('LRANGE', KEYS[1], number, -1)}
""")

# KEYS: journal, snapshots.
READ_WHOLE = _script("""
local entries = redis.call('LRANGE', KEYS[1], 0, -1)
if #entries == 0 then return false end
local snapshots = redis.call('HMGET', KEYS[2], 'first', 'number', 'latest')
return {entries, redis.call('PTTL', KEYS[1]), unpack(snapshots)}
""")

# KEYS: holders. Without `present`, the sender no longer holds the room.
HOLD = _script("""
local channels, sender, code, lifetime, present = unpack(ARGV)
expect(KEYS[1], 'hash')
local before = redis.call('HGET', KEYS[1], sender)
if present then
  redis.call('HSET', KEYS[1], sender, present)
  redis.call('PEXPIRE', KEYS[1], lifetime)
else
  redis.call('HDEL', KEYS[1], sender)
end
if (before or '') ~= (present or '') then return notify(KEYS[1], channels, sender, code) end
return 1
""")

# KEYS: a node's changed set.
TELL = _script("""
tell(KEYS[1], 'SPUBLISH', ARGV[1], ARGV[2])
return 1
""")

# KEYS: nodes, and on a single Redis the namespaces. Gives 1 if Redis did not know the node.
HEARTBEAT = _script(f"""
local node, lifetime = unpack(ARGV)
local moment = now()
expect(KEYS[1], 'zset')
local ahead = redis.call('ZRANGEBYSCORE', KEYS[1], moment + lifetime + 1000, '+inf')
local added = redis.call('ZADD', KEYS[1], moment + lifetime, node)
-- An expiry more than a lifetime away means that Redis's clock was set back. No node and no key may
-- outstay a whole lifetime from now.
if #ahead > 0 then
  for _, other in ipairs(ahead) do redis.call('ZADD', KEYS[1], moment + lifetime, other) end
  local namespaces = KEYS[2] and list_of('HGETALL', KEYS[2]) or {{}}
  for at = 1, #namespaces, 2 do
    local index, longest = string.format('{index_key("%s")}', namespaces[at]), namespaces[at + 1]
    local late = tonumber(longest) and list_of('ZRANGEBYSCORE', index, moment + longest, '+inf')
    for _, key in ipairs(late or {{}}) do
      redis.call('ZADD', index, moment + longest, key)
      redis.call('PEXPIRE', string.format('{value_key("%s", "")}', namespaces[at]) .. key, longest)
    end
  end
end
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', moment)
return added
""")

# KEYS: nodes. On a cluster, no heartbeat may come to this list after its clock was set back.
LIVE_NODES = _script("""
local moment, lifetime = now(), ARGV[1]
local ahead = lifetime and list_of('ZRANGEBYSCORE', KEYS[1], moment + lifetime + 1000, '+inf')
for _, node in ipairs(ahead or {}) do
  redis.pcall('ZADD', KEYS[1], moment + lifetime, node)
end
return list_of('ZRANGEBYSCORE', KEYS[1], moment, '+inf')
""")

# KEYS: the node's changed set. Gives it, and empties it.
TAKE_CHANGES = _script("""
local changed = list_of('SMEMBERS', KEYS[1])
if #changed > 0 then redis.call('DEL', KEYS[1]) end
return changed
""")

# KEYS: each room's journal and holders. Gives for each its head, then each other node and who is there.
STATUSES = _script("""
local statuses = {}
for index = 1, #KEYS, 2 do
  local last = redis.pcall('LINDEX', KEYS[index], -1)
  if type(last) ~= 'string' then last = false end
  local status = {last and head_of(last) or ''}
  local holders = last and list_of('HGETALL', KEYS[index + 1]) or {}
  for field = 1, #holders, 2 do
    if holders[field] ~= ARGV[1] and holders[field + 1] ~= '' then
      status[#status + 1] = holders[field]
      status[#status + 1] = holders[field + 1]
    end
  end
  statuses[#statuses + 1] = status
end
return statuses
""")

# KEYS: value, index, and on a single Redis the namespaces.
# Values are marked: '=' before bytes, '-' for an absent key, and '*' for anything.
SWAP = _script("""
local key, old, new, lifetime, namespace = unpack(ARGV)
if old ~= '*' then
  local current = redis.call('GET', KEYS[1])
  if old ~= (current and '=' .. current or '-') then return 0 end
end
local moment = now()
expect(KEYS[2], 'zset')
if KEYS[3] then expect(KEYS[3], 'hash') end
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', moment - 1)
if new == '-' then
  redis.call('DEL', KEYS[1])
  redis.call('ZREM', KEYS[2], key)
else
  redis.call('SET', KEYS[1], string.sub(new, 2), 'PX', lifetime)
  redis.call('ZADD', KEYS[2], moment + lifetime, key)
  if KEYS[3] then
    local longest = tonumber(redis.call('HGET', KEYS[3], namespace)) or redis.call('PTTL', KEYS[2])
    redis.call('HSET', KEYS[3], namespace, string.format('%d', math.max(longest, tonumber(lifetime))))
  end
  for at = 2, #KEYS do
    if redis.call('PTTL', KEYS[at]) < tonumber(lifetime) then redis.call('PEXPIRE', KEYS[at], lifetime) end
  end
end
return 1
""")

UNREPLICATED = frozenset((HOLD, TELL, HEARTBEAT, LIVE_NODES, TAKE_CHANGES))
"""These need not wait for replicas: the nodes write it all again after a failover."""
