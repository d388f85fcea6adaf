FROM python:3.13-slim
WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY shared shared
COPY server server
COPY client client
RUN pip install --no-cache-dir .
RUN useradd --uid 1296 mastermind && install -d -m 700 -o mastermind /data
USER mastermind
# A backup or an export with a plain file name goes into the volume.
WORKDIR /data
ENV MASTERMIND_DATA=/data MASTERMIND_PORT=1296 MASTERMIND_DISCOVERY=off
VOLUME /data
EXPOSE 1296
HEALTHCHECK --interval=10s --timeout=3s CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['MASTERMIND_PORT'])); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["mastermind-server"]
