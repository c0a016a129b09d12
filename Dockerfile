FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 PATIENCE_DATA=/data PATIENCE_CACHE=/data/cache

# For names in other scripts, in the picture of a shared result.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-dejavu-core libfribidi0 \
    && rm -r /var/lib/apt/lists/*

WORKDIR /app
COPY requirements/base.txt requirements/base.txt
RUN pip install --no-cache-dir -r requirements/base.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --uid 10001 patience \
    && install -d -o patience /data

USER patience
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["patience"]
CMD ["serve", "--host", "0.0.0.0"]
