# Build from the root of the checkout: docker build -f deploy/Dockerfile -t fatekeeper .
FROM python:3.11-slim-bookworm

# Noto lets printed sheets show every script, CJK and emoji included. restic sends backups to BACKUP_TO.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji restic \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml constraints.txt README.md /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY data /src/data
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system --uid 10001 --home-dir /data fatekeeper \
    && install -d -o fatekeeper /data

USER fatekeeper
WORKDIR /data
VOLUME /data
ENV DATABASE_PATH=/data/fatekeeper.db SQLITE_TMPDIR=/data
ENTRYPOINT ["fatekeeper"]
CMD ["run"]
