import { bilingual } from '../bilingual.ts'

export const MENU_TEXT = bilingual(
  {
    file: 'File',
    edit: 'Edit',
    view: 'View',
    items: {
      close: 'Close Window',
      quit: 'Quit',
      undo: 'Undo',
      redo: 'Redo',
      cut: 'Cut',
      copy: 'Copy',
      paste: 'Paste',
      selectAll: 'Select All',
      reload: 'Reload',
      resetZoom: 'Actual Size',
      zoomIn: 'Zoom In',
      zoomOut: 'Zoom Out',
      togglefullscreen: 'Full Screen',
    },
  },
  {
    file: '파일',
    edit: '편집',
    view: '보기',
    items: {
      close: '창 닫기',
      quit: '종료',
      undo: '실행 취소',
      redo: '다시 실행',
      cut: '잘라내기',
      copy: '복사',
      paste: '붙여넣기',
      selectAll: '모두 선택',
      reload: '새로 고침',
      resetZoom: '실제 크기',
      zoomIn: '확대',
      zoomOut: '축소',
      togglefullscreen: '전체 화면',
    },
  },
)
