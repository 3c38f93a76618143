FROM python:3.13-slim

ENV CRYPTOGAMES_HOME=/data PORT=8866 PYTHONUNBUFFERED=1
WORKDIR /app
COPY pyproject.toml README.md LICENSE ./
COPY cryptogames cryptogames
COPY notebooks notebooks
COPY widgets widgets
RUN pip install --no-cache-dir .
RUN useradd --uid 1000 --create-home cryptogames && install -d -o cryptogames -m 700 /data

USER 1000
WORKDIR /data
# So that the first chart does not wait for matplotlib's list of fonts.
RUN python -c "import matplotlib.font_manager"
VOLUME /data
EXPOSE 8866
HEALTHCHECK CMD ["python", "-c", "import http.client, os; web = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); web.request('GET', '/health'); raise SystemExit(web.getresponse().status != 200)"]
CMD ["sh", "-c", "exec cryptogames --shared --lan --port \"$PORT\""]
