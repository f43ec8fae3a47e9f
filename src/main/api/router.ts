import { appMethods } from './methods/app.ts'
import { careMethods } from './methods/care.ts'
import { liveMethods } from './methods/live.ts'

/** The one table of methods. No host knows their names. */
export const router = { app: appMethods, care: careMethods, live: liveMethods }

export type Router = typeof router
