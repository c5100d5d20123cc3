FROM python:3.11-slim

RUN useradd --create-home --uid 1000 minesweeper && install -d -o minesweeper /data
WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .

USER minesweeper
ENV PORT=8000 DATABASE_URL=sqlite:////data/minesweeper.sqlite3
EXPOSE 8000
CMD ["gunicorn", "app:create_app()"]
