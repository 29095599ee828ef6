"""What the demo adds to SimCord's page for a phone. It leans on undocumented parts, so that version is capped."""

from typing import Any

from aiohttp import web

# A long description would otherwise widen the box, and push Send off the screen.
STYLE = ".channel-composer { grid-template-columns: minmax(0, 1fr); }"

# The page stops following the chat once it has scrolled to a tall message, and opens at the oldest.
SCRIPT = """
{
  const log = document.querySelector("[role=log]");
  const messages = () => [...log.querySelectorAll("article")];
  const frame = () => new Promise(requestAnimationFrame);
  const settled = async () => {
    do await frame(); while (!window.simcordPreview?.ready || simcordPreview.pendingAction);
  };
  const show = (message) => {
    const box = message.getBoundingClientRect(), view = log.getBoundingClientRect();
    log.scrollTop += box.height > view.height ? box.top - view.top : box.bottom - view.bottom + 16;
  };
  const follow = async () => {
    await settled();
    if (!document.getElementById("history-newer").hidden) document.getElementById("new-messages").click();
    await settled();
    show(messages().findLast((message) => message.querySelector(".button-style-1")) ?? messages().at(-1));
    let newest = messages().at(-1);
    new MutationObserver(async () => {
      await settled();
      const last = messages().at(-1);
      if (last && last !== newest) show(newest = last);
    }).observe(newest.parentElement, { childList: true });
  };
  follow();
}
"""
ADDED = {"/preview.css": STYLE, "/app.js": SCRIPT}


def patch(preview: Any) -> None:
    """Make SimCord's preview serve our extra CSS and script. Call this before its server starts."""
    serve = preview._server._static

    async def serve_more(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if request.path in ADDED:
            response.text = f"{response.text}\n{ADDED[request.path]}"
        return response

    preview._server._static = serve_more
