# From the repository's root: docker build -f deploy/Dockerfile -t fusefuda .

FROM python:3.11-slim AS build
COPY . /source
# The versions that the tests ran on. Newer pips read the second variable for the build's own tools.
ENV PIP_CONSTRAINT=/source/constraints.txt \
    PIP_BUILD_CONSTRAINT=/source/constraints.txt
RUN python -m venv --without-pip /opt/fusefuda \
    && pip --python /opt/fusefuda/bin/python install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --uid 10001 --home-dir /data --create-home --shell /usr/sbin/nologin fusefuda
COPY --from=build /opt/fusefuda /opt/fusefuda
ENV PATH=/opt/fusefuda/bin:$PATH \
    FUSEFUDA_HOST=0.0.0.0 \
    FUSEFUDA_PORT=8000 \
    FUSEFUDA_STORE=sqlite:////data/rooms.db
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=6s --start-period=20s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['FUSEFUDA_PORT'])); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["fusefuda"]
CMD ["serve"]
