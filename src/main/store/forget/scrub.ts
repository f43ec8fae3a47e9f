import { rmSync } from 'node:fs'
import Database from 'better-sqlite3'
import { UserError } from '../../../shared/user-error.ts'
import { updateBackup } from '../recovery/backup.ts'
import { dataFile } from '../data-files.ts'
import { LOCK_WAIT_MS, type Store } from '../store.ts'
import { vacuum } from '../vacuum.ts'

/** `secure_delete` would not do, because rows that were moved or replaced earlier leave copies behind. */
function rewrite(path: string): void {
  const db = new Database(path, { timeout: LOCK_WAIT_MS, fileMustExist: true })
  try {
    vacuum(db)
  } finally {
    db.close()
  }
}

/** Removes the traces of erased rows from the index, free pages, the write-ahead log and the backups. */
export function scrub(store: Store): void {
  const { dataDir } = store
  store.write(() => store.run(`INSERT INTO words (words) VALUES ('optimize')`))
  updateBackup(store)
  rewrite(dataFile(dataDir, 'backup'))
  const copy = dataFile(dataDir, 'beforeMigration')
  for (const path of [copy, `${copy}.draft`]) rmSync(path, { force: true })
  rewrite(dataFile(dataDir, 'database'))
  if (store.value<number>('PRAGMA wal_checkpoint(TRUNCATE)')) {
    throw new UserError('state', {
      en: `Another program is reading the database in ${dataDir}, so erased text is still in its log. Close that program and run \`tidemark sync\`.`,
      ko: `다른 프로그램이 ${dataDir}의 데이터베이스를 읽고 있어 삭제한 내용이 로그에 남아 있습니다. 그 프로그램을 닫고 \`tidemark sync\`를 실행하세요.`,
    })
  }
}
