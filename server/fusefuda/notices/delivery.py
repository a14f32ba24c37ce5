"""Hands one message to the webhook, or to one device. It loads slow libraries, so it is imported late."""

from typing import Final

from fusefuda.notices import posting, web_push
from fusefuda.notices.addresses import push_origin
from fusefuda.notices.message import Message, chat_json, push_json
from fusefuda.notices.posting import Answer, BeforeBody
from fusefuda.notices.server_key import server_key
from fusefuda.notices.settings import NoticeSettings
from fusefuda.notices.subscriptions import Subscription, unsubscribe
from fusefuda.store.interface import Store

_KEEP_WITHOUT_DEADLINE: Final = 2 * 24 * 3600
_NO_CONTACT: Final = "https://localhost"


async def to_webhook(message: Message, settings: NoticeSettings, now: int, before_body: BeforeBody) -> Answer:
    assert settings.webhook
    body = chat_json(message, settings, now)
    return await posting.post(settings.webhook, body, {"content-type": "application/json"}, before_body)


async def to_device(
    message: Message,
    settings: NoticeSettings,
    now: int,
    store: Store,
    key: str,
    device: Subscription,
    before_body: BeforeBody,
) -> Answer:
    # Checked again, since the operator may have taken the service off the list.
    origin = push_origin(device.endpoint, settings.push_services)
    if origin is None:
        return Answer("refused", "UnlistedService")
    keep = max(1, (message.deadline - now) // 1000) if message.deadline else _KEEP_WITHOUT_DEADLINE
    headers = web_push.headers(await server_key(store), origin, _contact(settings, device), keep)
    body = web_push.encrypt(push_json(message, device.language), device)
    answer = await posting.post(device.endpoint, body, headers, before_body)
    if answer.result == "gone":
        await unsubscribe(store, key, device.endpoint)
    return answer


def _contact(settings: NoticeSettings, device: Subscription) -> str:
    """A push service wants an https address of the sender. The page that subscribed has one."""
    known = (settings.public_root or "", device.site)
    return next((each.rstrip("/") for each in known if each.startswith("https://")), _NO_CONTACT)
