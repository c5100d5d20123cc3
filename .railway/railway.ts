import { defineRailway, project, service, volume } from "railway/iac";

export default defineRailway(() => {
  const data = volume("data", { sizeMB: 1024 });
  const web = service("minesweeper", {
    healthcheck: "/healthz",
    volumeMounts: { "/data": data },
    env: {
      TRUSTED_PROXIES: "2", // Railway lists its edge's address after the client's.
      RAILWAY_DEPLOYMENT_DRAINING_SECONDS: "30", // Or open requests are cut off at a deploy.
      RAILWAY_RUN_UID: "0", // The volume belongs to root.
    },
  });
  return project("minesweeper", { resources: [web, data] });
});
