# Any base with Python 3.11 or later and its venv module will do.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
RUN python3 -m venv /opt/wordle-coach
ENV PATH=/opt/wordle-coach/bin:$PATH
WORKDIR /source
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . ./
RUN pip install --no-cache-dir --no-deps .

FROM ${BASE}
COPY --from=build /opt/wordle-coach /opt/wordle-coach
ENV PATH=/opt/wordle-coach/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/wordle-coach \
    WORDLE_COACH_HOME=/data \
    WORDLE_COACH_HTTP_HOST=0.0.0.0 \
    WORDLE_COACH_HTTP_PORT=8080
# numba knows its sources by their times, and a layer keeps those only to the second.
RUN useradd --uid 10001 --no-create-home --home-dir /data --shell /usr/sbin/nologin coach \
    && install -d -o coach -g coach /data "$NUMBA_CACHE_DIR" \
    && find /opt/wordle-coach -path '*/bot/solver/kernels/*.py' -exec touch -d @1000000000 {} +
USER 10001
WORKDIR /data
RUN python -c "from bot.solver import load_variant, suggest; suggest(load_variant('wordle'), [('crane', 'xyxxg')])"
VOLUME /data
EXPOSE 8080 8443
HEALTHCHECK --interval=30s --timeout=5s --start-period=120s CMD ["python", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['WORDLE_COACH_HTTP_PORT'])); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["wordle-coach"]
CMD ["serve"]
