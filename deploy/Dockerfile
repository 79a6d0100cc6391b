# From the repository's root: docker build -f deploy/Dockerfile -t veillee .

FROM python:3.11-slim AS build
RUN python -m venv /opt/veillee
# The libraries first, so that an update of the code alone does not fetch them again.
COPY requirements*.txt /src/
# An empty value leaves that driver out.
ARG POSTGRESQL=yes
ARG REDIS=yes
RUN /opt/veillee/bin/pip install --no-cache-dir --only-binary=:all: -r /src/requirements.txt \
    ${POSTGRESQL:+-r /src/requirements-postgresql.txt} ${REDIS:+-r /src/requirements-redis.txt}
COPY . /src/
RUN /opt/veillee/bin/pip install --no-cache-dir /src

FROM python:3.11-slim
COPY --from=build /opt/veillee /opt/veillee
RUN useradd --uid 10001 --home-dir /data veillee && install -d -o veillee -g veillee -m 700 /data
ENV PATH=/opt/veillee/bin:$PATH VEILLEE_DATA=/data
USER veillee
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["veillee"]
CMD ["serve"]
