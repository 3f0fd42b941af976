"""What `doctor` asks Telegram. It fetches no update, so a running bot is not disturbed."""

from telegram import WebhookInfo
from telegram.error import InvalidToken, TelegramError

from bot.adapters.telegram.client import BAD_TOKEN, Client
from bot.chat import Finding
from bot.settings import Settings

CHECK = "telegram"
UNREACHABLE = "I cannot reach it. Check this machine's network, and WORDLE_COACH_TELEGRAM_API."
PRIVACY_MODE = (
    "Privacy mode is on, so I see pastes only in groups where I am an admin. To turn it off, send "
    "/setprivacy to BotFather, then add me to each group again."
)
NO_GROUPS = "Nobody can add me to a group. Send /setjoingroups to BotFather."


async def examine(settings: Settings) -> list[Finding]:
    client = Client(settings)
    try:
        await client.initialize()
        webhook = await client.get_webhook_info()
    except InvalidToken:
        return [Finding(CHECK, "fault", BAD_TOKEN)]
    except TelegramError:
        return [Finding(CHECK, "fault", UNREACHABLE)]
    finally:
        await client.shutdown()
    warnings = [PRIVACY_MODE] * (client.bot.can_read_all_group_messages is False)
    warnings += [NO_GROUPS] * (client.bot.can_join_groups is False)
    warnings += _about_webhook(webhook, settings.telegram_webhook_url)
    accepted = Finding(CHECK, "ok", f"The token is that of @{client.username}.")
    return [accepted, *(Finding(CHECK, "warning", text) for text in warnings)]


def _about_webhook(webhook: WebhookInfo, wanted: str | None) -> list[str]:
    if webhook.url and not wanted:
        return [
            "A webhook is set, and serve will remove it. To keep it, set "
            "WORDLE_COACH_TELEGRAM_WEBHOOK_URL."
        ]
    if webhook.last_error_message and webhook.pending_update_count:
        return [
            f"Telegram cannot deliver to the webhook ({webhook.last_error_message}). Check that "
            "its URL leads to WORDLE_COACH_TELEGRAM_WEBHOOK_PORT of a running bot."
        ]
    return []
