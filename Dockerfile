FROM python:3.11-slim

RUN useradd --create-home --uid 1000 minesweeper && install -d -o minesweeper /data
WORKDIR /app
# Into .venv, as in a checkout, so that scripts/run.py finds nothing left to install.
COPY requirements.txt .
COPY scripts/environment.py scripts/
RUN PIP_NO_CACHE_DIR=1 python scripts/environment.py
COPY . .
RUN ln -s /app/scripts/run.py .venv/bin/minesweeper && chmod +x scripts/run.py

USER minesweeper
ENV PATH=/app/.venv/bin:$PATH HOST=0.0.0.0 PORT=8000 DATABASE_URL=sqlite:////data/minesweeper.sqlite3
# Otherwise the C library keeps a pool of memory for each thread.
ENV MALLOC_ARENA_MAX=2
# With this set, the server refuses to keep its database outside a volume.
ENV MINESWEEPER_IMAGE=true
EXPOSE 8000
CMD ["python", "app.py"]
