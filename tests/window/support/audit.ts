export * from "../../support/audit";
