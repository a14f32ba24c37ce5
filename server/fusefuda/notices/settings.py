"""What the operator has chosen about notices."""

from dataclasses import dataclass, field

from fusefuda.notices.addresses import BROWSERS_SERVICES, PushService
from fusefuda_protocol.texts import Language


@dataclass(frozen=True)
class NoticeSettings:
    webhook: str | None = field(default=None, repr=False)
    """Whoever knows this address can post to the chat, so it is never logged."""
    language: Language = "en"
    """The webhook's. A push is in the language of its device."""
    public_root: str | None = None
    push_services: tuple[PushService, ...] = BROWSERS_SERVICES
