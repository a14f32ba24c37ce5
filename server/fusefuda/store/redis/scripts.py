"""The Lua scripts. Each does all its checks before its first write, since an error rolls nothing back."""

from hashlib import sha1

from fusefuda.store.interface import RENEWAL_SLACK
from fusefuda.store.redis.layout import CHANGED_PREFIX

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
  return string.sub(entry, 1, 5 + string.byte(entry, 5))
end

local function expire_together(lifetime)
  local moment = string.format('%d', now() + lifetime)
  redis.call('PEXPIREAT', KEYS[2], moment)
  redis.call('PEXPIREAT', KEYS[1], moment)
end

-- Each node listens on a channel of its own, so a room held by one node causes no traffic.
-- The message may be lost; the note in the node's set stays until it is fetched.
local function hint(holders, channels, sender, code)
  for _, node in ipairs(redis.call('HKEYS', holders)) do
    if node ~= sender then
      redis.call('SADD', '{CHANGED_PREFIX}' .. node, code)
      redis.call('EXPIRE', '{CHANGED_PREFIX}' .. node, 3600)
      redis.pcall('PUBLISH', channels .. node, code)
    end
  end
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
redis.call('RPUSH', KEYS[1], entry)
if snapshot then redis.call('HSET', KEYS[2], 'latest', snapshot, 'number', number) end
local left, least = redis.call('PTTL', KEYS[1]), tonumber(lifetime)
local most = math.ceil(least * {RENEWAL_SLACK})
if left < least or left > most then expire_together(most) end
hint(KEYS[3], channels, sender, code)
return 1
""")

# KEYS: journal, snapshots. Gives 1 if made, 2 if it starts with this very entry, 0 if it is another's.
CREATE = _script("""
local lifetime, first, number, latest = unpack(ARGV, 1, 4)
local existing = redis.call('LINDEX', KEYS[1], 0)
if existing then return begins(existing, head_of(ARGV[5])) and 2 or 0 end
for index = 5, #ARGV do redis.call('RPUSH', KEYS[1], ARGV[index]) end
redis.call('HSET', KEYS[2], 'first', first, 'number', number, 'latest', latest)
expire_together(lifetime)
return 1
""")

# KEYS: journal, snapshots.
LOAD = _script("""
local number = redis.call('HGET', KEYS[2], 'number')
if not number then return false end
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
local before = redis.call('HGET', KEYS[1], sender)
if present then
  redis.call('HSET', KEYS[1], sender, present)
  redis.call('PEXPIRE', KEYS[1], lifetime)
else
  redis.call('HDEL', KEYS[1], sender)
end
if (before or '') ~= (present or '') then hint(KEYS[1], channels, sender, code) end
return 1
""")

# KEYS: nodes, format. Gives 1 if Redis did not know the node.
HEARTBEAT = _script("""
local node, lifetime, format = unpack(ARGV)
local moment = now()
local added = redis.call('ZADD', KEYS[1], moment + lifetime, node)
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', moment)
if added == 1 then redis.call('SET', KEYS[2], format, 'NX') end
return added
""")

# KEYS: nodes, the node's changed set. Gives the live nodes, and empties the set.
TAKE_CHANGES = _script("""
local changed = redis.call('SMEMBERS', KEYS[2])
if #changed > 0 then redis.call('DEL', KEYS[2]) end
return {redis.call('ZRANGEBYSCORE', KEYS[1], now(), '+inf'), changed}
""")

# KEYS: nodes, then each room's journal and holders. Gives each room's head, then who is elsewhere.
PULSES = _script("""
local others = {}
for _, node in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], now(), '+inf')) do
  if node ~= ARGV[1] then others[node] = true end
end
local pulses = {}
for index = 2, #KEYS, 2 do
  local last = redis.call('LINDEX', KEYS[index], -1)
  local pulse = last and head_of(last) or ''
  if last and next(others) then
    local holders = redis.call('HGETALL', KEYS[index + 1])
    for field = 1, #holders, 2 do
      if others[holders[field]] then pulse = pulse .. holders[field + 1] end
    end
  end
  pulses[#pulses + 1] = pulse
end
return pulses
""")

# KEYS: value, index. Values are marked: '=' before bytes, '-' for an absent key, and '*' for anything.
SWAP = _script("""
local key, old, new, lifetime = unpack(ARGV)
if old ~= '*' then
  local current = redis.call('GET', KEYS[1])
  if old ~= (current and '=' .. current or '-') then return 0 end
end
local moment = now()
if new == '-' then
  redis.call('DEL', KEYS[1])
  redis.call('ZREM', KEYS[2], key)
else
  redis.call('SET', KEYS[1], string.sub(new, 2), 'PX', lifetime)
  redis.call('ZADD', KEYS[2], moment + lifetime, key)
  if redis.call('PTTL', KEYS[2]) < tonumber(lifetime) then redis.call('PEXPIRE', KEYS[2], lifetime) end
end
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', moment - 1)
return 1
""")
