import { createPinia } from 'pinia'
import { createApp } from 'vue'
import './styles/theme.css'
import './styles/base.css'
import './styles/controls.css'
import AppShell from './components/shell/AppShell.vue'
import { router } from './router.ts'

createApp(AppShell).use(createPinia()).use(router).mount('#app')
