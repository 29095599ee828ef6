FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN python -m venv /opt/faarkle && /opt/faarkle/bin/pip install --no-cache-dir \
    --only-binary :all: --no-binary font-roboto -c constraints.txt ".[postgres,speed,voice]"

FROM python:3.13-slim
COPY --from=build /opt/faarkle /opt/faarkle
RUN useradd --uid 10001 --no-create-home faarkle && install -d -o faarkle /data
ENV PATH=/opt/faarkle/bin:$PATH \
    FARKLE_DATABASE=/data/faarkle.db \
    FARKLE_VOLUME=/data \
    XDG_CACHE_HOME=/data/cache \
    FARKLE_METRICS_PORT=9464
USER 10001
# There is no VOLUME, since Railway refuses one: the bot refuses to start if /data is not mounted.
WORKDIR /data
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import os, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.environ['FARKLE_METRICS_PORT'])); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["faarkle"]
CMD ["run"]
