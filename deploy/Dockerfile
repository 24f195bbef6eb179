# Build from the repository's root: docker build -f deploy/Dockerfile .

# The full image has the compiler that better-sqlite3 may need.
FROM node:26 AS packages
WORKDIR /app
COPY package.json pnpm-lock.yaml pnpm-workspace.yaml ./
RUN npm pkg delete scripts
RUN npx --yes pnpm@12.31.0 install --frozen-lockfile --prod

FROM node:26 AS build
WORKDIR /app
COPY package.json pnpm-lock.yaml pnpm-workspace.yaml ./
RUN npx --yes pnpm@12.31.0 install --frozen-lockfile --ignore-scripts
COPY . .
RUN npm run build

FROM node:26-slim
WORKDIR /app
COPY --from=packages /app/node_modules node_modules
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/dist dist
# The second link lets a module source in any folder import "hintgate".
RUN mkdir -p /usr/local/bin /node_modules /data /metrics /config \
  && ln -s /app/dist/hintgate.js /usr/local/bin/hintgate \
  && ln -s /app /node_modules/hintgate \
  && chmod 700 /data \
  && chown node /data /metrics
ENV NODE_ENV=production HINTGATE_DATA_DIR=/data
USER node
WORKDIR /config
EXPOSE 8000
ENTRYPOINT ["hintgate"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
