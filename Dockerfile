FROM node:22-bookworm-slim AS node

FROM python:3.12-slim-bookworm AS build
COPY --from=node /usr/local /opt/node
ENV PATH=/opt/node/bin:$PATH
COPY . /source
RUN python -m venv /opt/movestep && /opt/movestep/bin/pip install --no-cache-dir /source

FROM python:3.12-slim-bookworm
RUN useradd --create-home --uid 1000 movestep && install -d -o movestep -m 700 /data
COPY --from=build /opt/movestep /opt/movestep
ENV PATH=/opt/movestep/bin:$PATH MOVESTEP_HOME=/data PYTHONUNBUFFERED=1
USER movestep
VOLUME /data
EXPOSE 8000
CMD ["movestep", "serve", "--host", "0.0.0.0", "--no-browser"]
