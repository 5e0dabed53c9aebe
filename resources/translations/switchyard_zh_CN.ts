<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Band</name>
    <message>
        <source>passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>rejected</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>degraded</source>
        <translation>降级</translation>
    </message>
</context>
<context>
    <name>Condition</name>
    <message>
        <source>No data</source>
        <translation>无数据</translation>
    </message>
    <message>
        <source>Unprotected</source>
        <translation>未防护</translation>
    </message>
    <message>
        <source>Observing</source>
        <translation>观察中</translation>
    </message>
    <message>
        <source>Guarded</source>
        <translation>已防护</translation>
    </message>
    <message>
        <source>Closed</source>
        <translation>闭合</translation>
    </message>
    <message>
        <source>Limiting</source>
        <translation>限流中</translation>
    </message>
    <message>
        <source>Queuing</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Aside</source>
        <translation>让路中</translation>
    </message>
    <message>
        <source>Degraded</source>
        <translation>已降级</translation>
    </message>
    <message>
        <source>Failing</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>Stuck</source>
        <translation>阻塞</translation>
    </message>
    <message>
        <source>Half-open</source>
        <translation>半开</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>熔断</translation>
    </message>
</context>
<context>
    <name>Event</name>
    <message>
        <source>Breaker opened</source>
        <translation>已熔断</translation>
    </message>
    <message>
        <source>Breaker half-open</source>
        <translation>熔断器半开</translation>
    </message>
    <message>
        <source>Breaker closed</source>
        <translation>熔断器闭合</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变更</translation>
    </message>
    <message>
        <source>Degraded by itself</source>
        <translation>自动降级</translation>
    </message>
    <message>
        <source>Restored by itself</source>
        <translation>自动恢复</translation>
    </message>
    <message>
        <source>Dead letter</source>
        <translation>死信</translation>
    </message>
    <message>
        <source>Outbox damaged</source>
        <translation>发件箱损坏</translation>
    </message>
    <message>
        <source>Config reloaded</source>
        <translation>配置已重载</translation>
    </message>
    <message>
        <source>Alarm raised</source>
        <translation>告警触发</translation>
    </message>
    <message>
        <source>Alarm cleared</source>
        <translation>告警解除</translation>
    </message>
    <message>
        <source>Endpoint down</source>
        <translation>节点不可用</translation>
    </message>
    <message>
        <source>Endpoint up</source>
        <translation>节点恢复</translation>
    </message>
    <message>
        <source>Release is worse</source>
        <translation>新版本更差</translation>
    </message>
    <message>
        <source>Notice</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>Agent is back</source>
        <translation>代理恢复</translation>
    </message>
    <message>
        <source>Agent lost</source>
        <translation>代理失联</translation>
    </message>
    <message>
        <source>Agent departed</source>
        <translation>代理已下线</translation>
    </message>
</context>
<context>
    <name>QObject</name>
    <message>
        <source>Share in use</source>
        <translation>使用率</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>change</source>
        <translation>变更</translation>
    </message>
    <message>
        <source>opened</source>
        <translation>已熔断</translation>
    </message>
    <message>
        <source>closed</source>
        <translation>已闭合</translation>
    </message>
    <message>
        <source>%1 %2/%3</source>
        <translation>%1 %2/%3</translation>
    </message>
    <message>
        <source>No agent</source>
        <translation>无代理</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>故障源</translation>
    </message>
    <message>
        <source>never</source>
        <translation>禁止</translation>
    </message>
    <message>
        <source>1 instance</source>
        <translation>1 个实例</translation>
    </message>
    <message>
        <source>%1 instances</source>
        <translation>%1 个实例</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 小时</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>在线</translation>
    </message>
    <message>
        <source>Live, but %1</source>
        <translation>在线，但有告警：%1</translation>
    </message>
    <message>
        <source>connecting…</source>
        <translation>连接中…</translation>
    </message>
    <message>
        <source>%1; no data for %2</source>
        <translation>%1；已有 %2无数据</translation>
    </message>
    <message>
        <source>%1 in part</source>
        <translation>部分%1</translation>
    </message>
</context>
<context>
    <name>Words</name>
    <message>
        <source>Messages wait in the outbox: {} now.</source>
        <translation>消息在发件箱中等待，当前 {} 条。</translation>
    </message>
    <message>
        <source>The cache answers where it has a value, stale or not.</source>
        <translation>缓存有值时由缓存应答，无论是否过期。</translation>
    </message>
    <message>
        <source>Calls are refused.</source>
        <translation>调用会被拒绝。</translation>
    </message>
    <message>
        <source>Serving the fallback.</source>
        <translation>正在返回兜底结果。</translation>
    </message>
    <message>
        <source>Calls fail at once.</source>
        <translation>调用会立即失败。</translation>
    </message>
    <message>
        <source>Some calls have a fallback; the rest fail at once.</source>
        <translation>部分调用有兜底，其余立即失败。</translation>
    </message>
    <message>
        <source>Opened {} ago: {}.</source>
        <translation>{}前熔断：{}。</translation>
    </message>
    <message>
        <source>Pool {} opened {} ago: {}.</source>
        <translation>节点池 {} 于 {}前熔断：{}。</translation>
    </message>
    <message>
        <source> Next probe in {}.</source>
        <translation>{}后再次探测。</translation>
    </message>
    <message>
        <source> It stays open until it is reset.</source>
        <translation>重置前将一直保持熔断。</translation>
    </message>
    <message>
        <source> Probing now.</source>
        <translation>正在探测。</translation>
    </message>
    <message>
        <source>Its outbox refuses messages: {}.</source>
        <translation>发件箱拒收消息：{}。</translation>
    </message>
    <message>
        <source>Dead letters in its outbox: {}. Each holds up its key until it is replayed or discarded.</source>
        <translation>发件箱中有 {} 条死信。每条死信在重放或丢弃前都会阻塞同键的消息。</translation>
    </message>
    <message>
        <source>Messages wait in its outbox: {} now, the oldest for {}.</source>
        <translation>消息在发件箱中等待，当前 {} 条，最早的已等待 {}。</translation>
    </message>
    <message>
        <source>Degraded with {} {}</source>
        <translation>已随“{}”一并降级，{}</translation>
    </message>
    <message>
        <source>Degraded {}</source>
        <translation>已降级，{}</translation>
    </message>
    <message>
        <source>, on only {} of {} instances</source>
        <translation>，仅在 {}/{} 个实例上生效</translation>
    </message>
    <message>
        <source>{}. {}</source>
        <translation>{}。{}</translation>
    </message>
    <message>
        <source>rate limit</source>
        <translation>限流</translation>
    </message>
    <message>
        <source>bulkhead</source>
        <translation>隔离舱</translation>
    </message>
    <message>
        <source>the {} refused {} of {} calls</source>
        <translation>{}拒绝了 {}/{} 次调用</translation>
    </message>
    <message>
        <source>It has just begun to refuse calls.</source>
        <translation>刚刚开始拒绝调用。</translation>
    </message>
    <message>
        <source>In the last {} s, {}.</source>
        <translation>最近 {} 秒内，{}。</translation>
    </message>
    <message>
        <source> and </source>
        <translation>，</translation>
    </message>
    <message>
        <source>Its policy only observes.</source>
        <translation>其策略为仅观察。</translation>
    </message>
    <message>
        <source>The breaker is closed.</source>
        <translation>熔断器处于闭合状态。</translation>
    </message>
    <message>
        <source>It has no breaker.</source>
        <translation>未配置熔断器。</translation>
    </message>
    <message>
        <source>The breaker is closed, and has not opened since the start.</source>
        <translation>熔断器处于闭合状态，启动以来未熔断过。</translation>
    </message>
    <message>
        <source>Closed {} ago: {}.</source>
        <translation>{}前闭合：{}。</translation>
    </message>
    <message>
        <source>Pool {} closed {} ago: {}.</source>
        <translation>节点池 {} 于 {}前闭合：{}。</translation>
    </message>
    <message>
        <source>{} s</source>
        <translation>{} 秒</translation>
    </message>
    <message>
        <source>{} min</source>
        <translation>{} 分钟</translation>
    </message>
    <message>
        <source>{} h</source>
        <translation>{} 小时</translation>
    </message>
    <message>
        <source>the tier {}</source>
        <translation>{} 级资源</translation>
    </message>
    <message>
        <source>closed</source>
        <translation>闭合</translation>
    </message>
    <message>
        <source>open</source>
        <translation>熔断</translation>
    </message>
    <message>
        <source>half-open</source>
        <translation>半开</translation>
    </message>
    <message>
        <source>forced {}</source>
        <translation>强制{}</translation>
    </message>
    <message>
        <source>by {}: “{}”{}</source>
        <translation>操作人 {}：“{}”{}</translation>
    </message>
    <message>
        <source>, in memory only</source>
        <translation>，仅存于内存</translation>
    </message>
    <message>
        <source>{}, for {} more</source>
        <translation>{}，还剩 {}</translation>
    </message>
    <message>
        <source>No data. {}.</source>
        <translation>无数据。{}。</translation>
    </message>
    <message>
        <source>In the last {} s, {} calls failed and {} timed out. {}</source>
        <translation>最近 {} 秒内，{} 次调用失败，{} 次超时。{}</translation>
    </message>
    <message>
        <source>Stepped aside for {} on {} of {} instances. {} It comes back by itself.</source>
        <translation>已在 {1}/{2} 个实例上为 {0} 让路。{3}之后会自动恢复。</translation>
    </message>
    <message>
        <source>Blocked for {} more, because calls overran its limit. {}</source>
        <translation>因调用超出限额被封禁，还剩 {}。{}</translation>
    </message>
    <message>
        <source>Its policy only observes. In the last {} s it would have refused {} of {} calls.</source>
        <translation>其策略为仅观察。最近 {} 秒内本会拒绝 {}/{} 次调用。</translation>
    </message>
    <message>
        <source>Within its limits. It has no breaker.</source>
        <translation>未超出限额。未配置熔断器。</translation>
    </message>
    <message>
        <source>It has no policy: calls are counted and can be degraded, but nothing protects them.</source>
        <translation>未配置策略：调用会被统计，也可以降级，但没有任何防护。</translation>
    </message>
    <message>
        <source>its state is from a later version</source>
        <translation>其状态数据来自更新的版本</translation>
    </message>
    <message>
        <source>several agents answer here in turn; add each by its own address</source>
        <translation>此地址由多个代理轮流应答，请按各自的地址分别添加</translation>
    </message>
    <message>
        <source>the same agent as {}</source>
        <translation>与 {} 是同一个代理</translation>
    </message>
    <message>
        <source>{}; last seen as the same agent as {}</source>
        <translation>{}；上次应答时与 {} 是同一个代理</translation>
    </message>
    <message>
        <source>Overrides that its peers have are missing on {}: {}.</source>
        <translation>{} 缺少其他实例已有的覆盖项：{}。</translation>
    </message>
    <message>
        <source>The latest change has not reached {}: {}.</source>
        <translation>最新变更尚未同步到 {}：{}。</translation>
    </message>
    <message>
        <source>it answers again</source>
        <translation>已恢复应答</translation>
    </message>
    <message>
        <source>the file</source>
        <translation>配置文件</translation>
    </message>
    <message>
        <source>Its resource {} has failed since {}.</source>
        <translation>其资源 {} 自 {} 起持续失败。</translation>
    </message>
    <message>
        <source>Calls to it</source>
        <translation>对它的调用</translation>
    </message>
    <message>
        <source>Calls to its pool {}</source>
        <translation>对其节点池 {} 的调用</translation>
    </message>
    <message>
        <source>{} failed first ({}), from {} of {} callers.</source>
        <translation>{}最先失败（{}），涉及 {}/{} 个调用方。</translation>
    </message>
    <message>
        <source>{} have failed since {}, from {} of {} callers.</source>
        <translation>{}自 {} 起持续失败，涉及 {}/{} 个调用方。</translation>
    </message>
    <message>
        <source>It fails in a cycle with {}, where it was the first.</source>
        <translation>它与 {} 循环调用且均在失败，其中它最先失败。</translation>
    </message>
    <message>
        <source>It has no agent here, so what it calls is not known.</source>
        <translation>这里没有它的代理，无法得知它调用了什么。</translation>
    </message>
    <message>
        <source>{} of its {} agents do not answer.</source>
        <translation>它有 {}/{} 个代理无应答。</translation>
    </message>
    <message>
        <source>It calls nothing that fails.</source>
        <translation>它的下游调用均未失败。</translation>
    </message>
    <message>
        <source>Open breakers that contain it: {}. Services upstream: {}.</source>
        <translation>已有 {} 个熔断器熔断以隔离它。上游服务 {} 个。</translation>
    </message>
    <message>
        <source>{} for each instance</source>
        <translation>每实例 {}</translation>
    </message>
    <message>
        <source>{} for each {} on each instance</source>
        <translation>每实例按 {1} 各 {0}</translation>
    </message>
    <message>
        <source>burst {}</source>
        <translation>突发 {}</translation>
    </message>
    <message>
        <source>smooth in {} slices</source>
        <translation>分 {} 个时间片平滑</translation>
    </message>
    <message>
        <source>waits up to {}</source>
        <translation>最长等待 {}</translation>
    </message>
    <message>
        <source>warms up over {}</source>
        <translation>预热 {}</translation>
    </message>
    <message>
        <source>an overrun blocks for {}</source>
        <translation>超限后封禁 {}</translation>
    </message>
    <message>
        <source>Shared with {}, whose calls are in these figures too.</source>
        <translation>与 {} 共用，这些数字也包含其调用。</translation>
    </message>
    <message>
        <source>Found from latency, between {} and {} for each instance</source>
        <translation>根据延迟自动确定，每实例 {} 至 {}</translation>
    </message>
    <message>
        <source>{} threads for each instance</source>
        <translation>每实例 {} 个线程</translation>
    </message>
    <message>
        <source>{} at once for each instance</source>
        <translation>每实例 {} 个并发</translation>
    </message>
    <message>
        <source>{}% failures</source>
        <translation>失败率达 {}%</translation>
    </message>
    <message>
        <source>{} failures in a row</source>
        <translation>连续失败 {} 次</translation>
    </message>
    <message>
        <source>{} failures</source>
        <translation>失败 {} 次</translation>
    </message>
    <message>
        <source>{} timeouts</source>
        <translation>超时 {} 次</translation>
    </message>
    <message>
        <source>{}% slower than {}</source>
        <translation>{}% 的调用慢于 {}</translation>
    </message>
    <message>
        <source>a refused connection</source>
        <translation>连接被拒绝</translation>
    </message>
    <message>
        <source>a DNS error</source>
        <translation>DNS 错误</translation>
    </message>
    <message>
        <source>status {}</source>
        <translation>状态码 {}</translation>
    </message>
    <message>
        <source> or </source>
        <translation> 或 </translation>
    </message>
    <message>
        <source>by trial calls</source>
        <translation>试探调用</translation>
    </message>
    <message>
        <source>by a background probe</source>
        <translation>后台探测</translation>
    </message>
    <message>
        <source>only when it is reset</source>
        <translation>仅手动重置</translation>
    </message>
    <message>
        <source>Opens on {}. Window: {}. Closes {}{}.</source>
        <translation>熔断条件：{}。窗口：{}。闭合方式：{}{}。</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>{} calls</source>
        <translation>{} 次调用</translation>
    </message>
    <message>
        <source>, since the service has set no probe</source>
        <translation>（因为服务未设置探测）</translation>
    </message>
    <message>
        <source>{} of {}</source>
        <translation>{}/{}</translation>
    </message>
    <message>
        <source>Refused in the last {} s</source>
        <translation>最近 {} 秒拒绝数</translation>
    </message>
    <message>
        <source>Observe only</source>
        <translation>仅观察</translation>
    </message>
    <message>
        <source>would refuse {} calls</source>
        <translation>本会拒绝 {} 次调用</translation>
    </message>
    <message>
        <source>In the last {} s. Its policy refuses nothing; the counts below are since the start.</source>
        <translation>统计自最近 {} 秒。其策略不会实际拒绝调用；以下为启动以来的计数。</translation>
    </message>
    <message>
        <source>By stepping aside</source>
        <translation>因让路</translation>
    </message>
    <message>
        <source>By the breaker</source>
        <translation>因熔断</translation>
    </message>
    <message>
        <source>By the rate limit</source>
        <translation>因限流</translation>
    </message>
    <message>
        <source>By the bulkhead</source>
        <translation>因隔离舱</translation>
    </message>
    <message>
        <source>Step aside</source>
        <translation>主动让路</translation>
    </message>
    <message>
        <source>aside on {} of {}</source>
        <translation>{}/{} 个实例让路中</translation>
    </message>
    <message>
        <source>serving</source>
        <translation>正常服务</translation>
    </message>
    <message>
        <source>While {} is in trouble, and for {} or more after.</source>
        <translation>在 {} 异常期间让路，其恢复后至少再持续 {}。</translation>
    </message>
    <message>
        <source>Breaker</source>
        <translation>熔断器</translation>
    </message>
    <message>
        <source>{} failed</source>
        <translation>失败 {}</translation>
    </message>
    <message>
        <source>not closed on {} of {}</source>
        <translation>{}/{} 个实例未闭合</translation>
    </message>
    <message>
        <source>Timed out in its window</source>
        <translation>窗口内超时数</translation>
    </message>
    <message>
        <source>Slow in its window</source>
        <translation>窗口内慢调用数</translation>
    </message>
    <message>
        <source>Opened again in a row, each time for longer</source>
        <translation>连续再次熔断次数（时长递增）</translation>
    </message>
    <message>
        <source>Sliding window</source>
        <translation>滑动窗口</translation>
    </message>
    <message>
        <source>Fixed window</source>
        <translation>固定窗口</translation>
    </message>
    <message>
        <source>Token bucket</source>
        <translation>令牌桶</translation>
    </message>
    <message>
        <source>Leaky bucket</source>
        <translation>漏桶</translation>
    </message>
    <message>
        <source>{} queued</source>
        <translation>排队 {}</translation>
    </message>
    <message>
        <source>{} spent</source>
        <translation>已用 {}</translation>
    </message>
    <message>
        <source>blocked for {}</source>
        <translation>封禁中，还剩 {}</translation>
    </message>
    <message>
        <source>Warming up</source>
        <translation>预热中</translation>
    </message>
    <message>
        <source>{:.0f}% of its rate</source>
        <translation>设定速率的 {:.0f}%</translation>
    </message>
    <message>
        <source>{} keys</source>
        <translation>{} 个键</translation>
    </message>
    <message>
        <source>Blocks since the start</source>
        <translation>启动以来封禁次数</translation>
    </message>
    <message>
        <source>Calls that found the table full</source>
        <translation>遇到键表已满的调用</translation>
    </message>
    <message>
        <source> Keys below are the heaviest of the last 5 to 10 s.</source>
        <translation> 以下是最近 5 至 10 秒内调用最多的键。</translation>
    </message>
    <message>
        <source>With no key</source>
        <translation>无键</translation>
    </message>
    <message>
        <source>1 call</source>
        <translation>1 次调用</translation>
    </message>
    <message>
        <source>, {} refused</source>
        <translation>，拒绝 {} 次</translation>
    </message>
    <message>
        <source>Semaphore</source>
        <translation>信号量</translation>
    </message>
    <message>
        <source>Automatic limit</source>
        <translation>自适应并发</translation>
    </message>
    <message>
        <source>Thread pool</source>
        <translation>线程池</translation>
    </message>
    <message>
        <source>{} in use</source>
        <translation>占用 {}</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Threads started</source>
        <translation>已启动线程</translation>
    </message>
    <message>
        <source>Latency without load</source>
        <translation>空载延迟</translation>
    </message>
    <message>
        <source>Retry budget</source>
        <translation>重试预算</translation>
    </message>
    <message>
        <source>{} used</source>
        <translation>已用 {}</translation>
    </message>
    <message>
        <source>Up to {} attempts, and retries for {}% of the last 10 s of idempotent calls.</source>
        <translation>最多尝试 {} 次，重试量不超过最近 10 秒幂等调用的 {}%。</translation>
    </message>
    <message>
        <source>Fallback</source>
        <translation>兜底</translation>
    </message>
    <message>
        <source>answered {} in the last {} s</source>
        <translation>最近 {1} 秒兜底 {0} 次</translation>
    </message>
    <message>
        <source>Every call has one.</source>
        <translation>所有调用都有兜底。</translation>
    </message>
    <message>
        <source>Only some calls have one.</source>
        <translation>仅部分调用有兜底。</translation>
    </message>
    <message>
        <source>Since the start</source>
        <translation>启动以来</translation>
    </message>
    <message>
        <source>Cache</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>{} entries</source>
        <translation>{} 个条目</translation>
    </message>
    <message>
        <source>Fresh for {}, then stale for {}. Reads since the start:</source>
        <translation>有效期 {}，过期后还可使用 {}。启动以来的读取：</translation>
    </message>
    <message>
        <source>Hits</source>
        <translation>命中</translation>
    </message>
    <message>
        <source>Loaded</source>
        <translation>回源加载</translation>
    </message>
    <message>
        <source>Shared another&apos;s load</source>
        <translation>合并加载</translation>
    </message>
    <message>
        <source>Served stale</source>
        <translation>返回过期值</translation>
    </message>
    <message>
        <source>Had no value</source>
        <translation>无可用值</translation>
    </message>
    <message>
        <source>Outbox</source>
        <translation>发件箱</translation>
    </message>
    <message>
        <source>{} messages</source>
        <translation>{} 条消息</translation>
    </message>
    <message>
        <source>A dead letter after {} attempts; {} senders.</source>
        <translation>尝试 {} 次后转为死信；发送并发数 {}。</translation>
    </message>
    <message>
        <source>It refuses messages: {}.</source>
        <translation>正在拒收消息：{}。</translation>
    </message>
    <message>
        <source> The message for “{}” last got: {}.</source>
        <translation>键“{}”的消息最近一次报错：{}。</translation>
    </message>
    <message>
        <source>Oldest</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>Accepted since the start</source>
        <translation>启动以来已接收</translation>
    </message>
    <message>
        <source>Delivered</source>
        <translation>已投递</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>已拒收</translation>
    </message>
    <message>
        <source>Dead letters</source>
        <translation>死信</translation>
    </message>
    <message>
        <source>no different</source>
        <translation>无差异</translation>
    </message>
    <message>
        <source>not enough data</source>
        <translation>数据不足</translation>
    </message>
    <message>
        <source>{} on {} of {} ({}: {})</source>
        <translation>{1}/{2} 个实例判定为{0}（{3}：{4}）</translation>
    </message>
    <message>
        <source>worse</source>
        <translation>更差</translation>
    </message>
    <message>
        <source>{} breakers opened</source>
        <translation>{} 个熔断器已熔断</translation>
    </message>
    <message>
        <source>Breaker opened: {}</source>
        <translation>已熔断：{}</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Reset the breaker of {}</source>
        <translation>重置 {} 的熔断器</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>All its calls will be let through at once, with no probes. If they still fail, it will open again.</source>
        <translation>将不经探测，立即放行全部调用。若调用仍然失败，会再次熔断。</translation>
    </message>
    <message>
        <source>Replay the dead letters of {}</source>
        <translation>重放 {} 的死信</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>Each gets its attempts again. Once it is delivered, the later messages of its key follow.</source>
        <translation>每条死信将重新获得全部尝试次数。投递成功后，同键的后续消息随之投递。</translation>
    </message>
    <message>
        <source>{} dead</source>
        <translation>{} 条死信</translation>
    </message>
    <message>
        <source>tried again</source>
        <translation>重新尝试</translation>
    </message>
    <message>
        <source>Discard a dead letter of {}</source>
        <translation>丢弃 {} 的一条死信</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Message {} for the key “{}” failed with: {}</source>
        <translation>消息 {}（键“{}”）投递失败：{}</translation>
    </message>
    <message>
        <source>Later messages of its key, which will then be delivered: {}.</source>
        <translation>同键的 {} 条后续消息将随后投递。</translation>
    </message>
    <message>
        <source>It will never be delivered. This cannot be undone.</source>
        <translation>该消息将永远不会投递。此操作无法撤销。</translation>
    </message>
    <message>
        <source>dead</source>
        <translation>死信</translation>
    </message>
    <message>
        <source>deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>not used yet</source>
        <translation>尚未使用</translation>
    </message>
    <message>
        <source>degraded</source>
        <translation>已降级</translation>
    </message>
    <message>
        <source>has no such group</source>
        <translation>无此分组</translation>
    </message>
    <message>
        <source>The breaker of pool {} is not closed on {} of {} instances.</source>
        <translation>节点池 {} 的熔断器在 {}/{} 个实例上未闭合。</translation>
    </message>
    <message>
        <source>token “{}” can only view</source>
        <translation>令牌“{}”仅可查看</translation>
    </message>
    <message>
        <source>Its config does not say what users will see.</source>
        <translation>其配置未说明用户会看到什么。</translation>
    </message>
    <message>
        <source>{} is critical.</source>
        <translation>{} 是关键资源。</translation>
    </message>
    <message>
        <source> Its messages will wait in its outbox, while that has room.</source>
        <translation> 发件箱未满时，消息将在其中等待。</translation>
    </message>
    <message>
        <source> Its cache will answer where it has a value.</source>
        <translation> 缓存有值时将由缓存应答。</translation>
    </message>
    <message>
        <source> It has a fallback, which will answer every call.</source>
        <translation> 它有兜底，所有调用都将由兜底应答。</translation>
    </message>
    <message>
        <source>{} has no fallback that Switchyard can see: its callers will be refused.</source>
        <translation>Switchyard 未发现 {} 有兜底：其调用方将被拒绝。</translation>
    </message>
    <message>
        <source>Only some calls to {} have a fallback: the others will be refused.</source>
        <translation>对 {} 的调用仅部分有兜底，其余将被拒绝。</translation>
    </message>
    <message>
        <source>{} has not been called yet, so whether it has a fallback is not known.</source>
        <translation>{} 尚未被调用过，无法得知它是否有兜底。</translation>
    </message>
    <message>
        <source>Degrade {} › {}</source>
        <translation>降级 {} › {}</translation>
    </message>
    <message>
        <source>Degrade</source>
        <translation>降级</translation>
    </message>
    <message>
        <source>With it, {}: </source>
        <translation>一并降级 {}：</translation>
    </message>
    <message>
        <source>it does not know this resource yet</source>
        <translation>该实例尚不知道此资源</translation>
    </message>
    <message>
        <source>Restore {} › {}</source>
        <translation>恢复 {} › {}</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Its calls will be let through again, as far as its breaker and limits allow.</source>
        <translation>将在熔断器和限额允许的范围内重新放行调用。</translation>
    </message>
    <message>
        <source>It is degraded as part of {0}. That override will be lifted for everything it covers.</source>
        <translation>它是随“{0}”一并降级的。该覆盖项将被解除，其涵盖的所有资源都受影响。</translation>
    </message>
    <message>
        <source>Reroute {} › {}</source>
        <translation>切流 {} › {}</translation>
    </message>
    <message>
        <source>Reroute</source>
        <translation>切流</translation>
    </message>
    <message>
        <source>Requests of the group {} from {} will go to {}.</source>
        <translation>{1} 发出的请求中，属于分组 {0} 的将发往 {2}。</translation>
    </message>
    <message>
        <source>{} will no longer be withdrawn by itself if it is worse.</source>
        <translation>{} 表现更差时将不再自动撤回。</translation>
    </message>
    <message>
        <source>Each instance will take {} back to 0% by itself, if it finds it worse than {}.</source>
        <translation>各实例若发现 {0} 比 {1} 更差，会自动将其流量撤回至 0%。</translation>
    </message>
    <message>
        <source>Return {} › {} to its config file</source>
        <translation>将 {} › {} 还原为配置文件的设置</translation>
    </message>
    <message>
        <source>Lift override</source>
        <translation>解除覆盖项</translation>
    </message>
    <message>
        <source>The group {} will follow the weights in the config file of {} again.</source>
        <translation>分组 {} 将重新采用 {} 配置文件中的权重。</translation>
    </message>
    <message>
        <source>as in its file</source>
        <translation>同配置文件</translation>
    </message>
    <message>
        <source>Set</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Lift</source>
        <translation>解除</translation>
    </message>
    <message>
        <source>This replaces the group {}, which now sends {} to {}.</source>
        <translation>这将替换分组 {}，它目前把满足 {} 的请求发往 {}。</translation>
    </message>
    <message>
        <source>Send {} back to {}</source>
        <translation>将 {} 切回 {}</translation>
    </message>
    <message>
        <source>Send back</source>
        <translation>切回</translation>
    </message>
    <message>
        <source>What {} sends to {} will go to {}. Other pools keep their share.</source>
        <translation>{} 发往 {} 的流量将改发 {}。其他节点池的占比不变。</translation>
    </message>
    <message>
        <source>nothing on {}</source>
        <translation>{} 上无流量</translation>
    </message>
    <message>
        <source>nothing to change</source>
        <translation>无需变更</translation>
    </message>
    <message>
        <source>{} of 1 instance</source>
        <translation>{}/1 个实例</translation>
    </message>
    <message>
        <source>{} of {} instances</source>
        <translation>{}/{} 个实例</translation>
    </message>
    <message>
        <source>Done: in force on {}.</source>
        <translation>已完成：已在 {}上生效。</translation>
    </message>
    <message>
        <source>Not done: in force on {}.</source>
        <translation>未完成：已在 {}上生效。</translation>
    </message>
    <message>
        <source>Done on {}.</source>
        <translation>已在 {}上完成。</translation>
    </message>
    <message>
        <source>Not done: only on {}.</source>
        <translation>未完成：仅在 {}上执行。</translation>
    </message>
    <message>
        <source>result unknown: </source>
        <translation>结果未知：</translation>
    </message>
    <message>
        <source>
and {} more</source>
        <translation>
另有 {} 个</translation>
    </message>
    <message>
        <source>
On {} it is in memory only: a restart loses it, until it can be stored.</source>
        <translation>
在 {} 个实例上仅存于内存：成功保存之前，重启会使其丢失。</translation>
    </message>
    <message>
        <source>Mend the drift</source>
        <translation>修复漂移</translation>
    </message>
    <message>
        <source>Mend</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>“{}” on {} was lifted, but not everywhere.</source>
        <translation>{1} 上的“{0}”已解除，但未同步到所有实例。</translation>
    </message>
    <message>
        <source>“{}” on {} was set {}.</source>
        <translation>{1} 上已设置“{0}”，{2}。</translation>
    </message>
    <message>
        <source>Extend the override “{}” on {}</source>
        <translation>延长 {1} 上的覆盖项“{0}”</translation>
    </message>
    <message>
        <source>Extend</source>
        <translation>延长</translation>
    </message>
    <message>
        <source>It will last from now as set below, under your token&apos;s name.</source>
        <translation>将从现在起按下方设置的时长生效，并记在你的令牌名下。</translation>
    </message>
    <message>
        <source>as on its peers</source>
        <translation>与其他实例保持一致</translation>
    </message>
    <message>
        <source>all that have it</source>
        <translation>所有带此覆盖项的实例</translation>
    </message>
    <message>
        <source>Release the breaker of {}</source>
        <translation>解除 {} 熔断器的强制状态</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>解除强制</translation>
    </message>
    <message>
        <source>It will open and close by itself again.</source>
        <translation>熔断器将重新自动熔断和闭合。</translation>
    </message>
    <message>
        <source>Hold the breaker of {} open</source>
        <translation>强制熔断 {}</translation>
    </message>
    <message>
        <source>Hold open</source>
        <translation>强制熔断</translation>
    </message>
    <message>
        <source>Every call will be refused, whatever the health of the dependency.</source>
        <translation>无论依赖是否健康，所有调用都将被拒绝。</translation>
    </message>
    <message>
        <source>Hold the breaker of {} closed</source>
        <translation>强制闭合 {} 的熔断器</translation>
    </message>
    <message>
        <source>Hold closed</source>
        <translation>强制闭合</translation>
    </message>
    <message>
        <source>Every call will be let through, however many fail.</source>
        <translation>无论失败多少，所有调用都将被放行。</translation>
    </message>
    <message>
        <source>Change the policy of {} › {}</source>
        <translation>修改 {} › {} 的策略</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>修改</translation>
    </message>
    <message>
        <source>Limits and sizes are for each instance.</source>
        <translation>限额和容量均按单个实例计。</translation>
    </message>
    <message>
        <source>It takes over {} from the present override, which will then last as long as this one.</source>
        <translation>将沿用现有覆盖项中的 {}，其有效期随之与本次变更相同。</translation>
    </message>
    <message>
        <source>Undo the change {} by {}: “{}”</source>
        <translation>撤销 {1} 的变更 {0}：“{2}”</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>What it replaced comes back, with its author and its expiry.</source>
        <translation>被它替换的内容将还原，包括原操作人和到期时间。</translation>
    </message>
    <message>
        <source>{}, on {} only</source>
        <translation>{}（仅限 {}）</translation>
    </message>
    <message>
        <source> (last seen)</source>
        <translation>（最后已知）</translation>
    </message>
    <message>
        <source>This replaces an override on {} that would have expired. The new one lasts as set below.</source>
        <translation>这将替换 {} 上原本会到期的覆盖项。新覆盖项的时长以下方设置为准。</translation>
    </message>
    <message>
        <source>Left out, because they have never answered and their service is not known: {}.</source>
        <translation>以下代理从未应答，所属服务未知，因此未包含在内：{}。</translation>
    </message>
    <message>
        <source>as in the file</source>
        <translation>同配置文件</translation>
    </message>
    <message>
        <source>Set the override “{}” on {}</source>
        <translation>设置覆盖项“{}”（{}）</translation>
    </message>
    <message>
        <source>Lift the override “{}” on {}</source>
        <translation>解除覆盖项“{}”（{}）</translation>
    </message>
    <message>
        <source>Apply the playbook “{}”</source>
        <translation>执行预案“{}”</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>执行</translation>
    </message>
    <message>
        <source>playbook {}</source>
        <translation>预案 {}</translation>
    </message>
    <message>
        <source>“{}” on {} was set by {} (“{}”). {}</source>
        <translation>{1} 上的“{0}”由 {2} 设置（“{3}”）。{4}</translation>
    </message>
    <message>
        <source>It stays theirs, and lifting the playbook will leave it.</source>
        <translation>它仍归原操作人所有，解除预案时会保留。</translation>
    </message>
    <message>
        <source>This replaces it; only an undo brings it back.</source>
        <translation>本次将替换它，只有撤销才能还原。</translation>
    </message>
    <message>
        <source>Lift the playbook “{}”</source>
        <translation>解除预案“{}”</translation>
    </message>
    <message>
        <source>What it still owns returns to the config file. What others have set since stays.</source>
        <translation>仍归该预案所有的设置将还原为配置文件的值，他人此后所做的设置保持不变。</translation>
    </message>
    <message>
        <source>it lists no agent</source>
        <translation>其中未列出任何代理</translation>
    </message>
    <message>
        <source>no such host</source>
        <translation>找不到该主机</translation>
    </message>
    <message>
        <source>%1 was written by hand, so the console leaves it as it is</source>
        <translation>%1 是手动编写的，控制台不会改动它</translation>
    </message>
    <message>
        <source>%1; the file is left as it is</source>
        <translation>%1；文件保持不变</translation>
    </message>
    <message>
        <source>%1 cannot be written (%2)</source>
        <translation>无法写入 %1（%2）</translation>
    </message>
    <message>
        <source>a name has up to 60 letters, digits, spaces, - and _</source>
        <translation>名称最多 60 个字符，可含文字、数字、空格、- 和 _</translation>
    </message>
    <message>
        <source>there is an environment of that name already</source>
        <translation>已存在同名环境</translation>
    </message>
    <message>
        <source>the keychain has no token for it</source>
        <translation>钥匙串中没有它的令牌</translation>
    </message>
    <message>
        <source>the keychain is not available (%1)</source>
        <translation>钥匙串不可用（%1）</translation>
    </message>
    <message>
        <source>the keychain does not answer; it may be locked or missing</source>
        <translation>钥匙串无响应，可能已锁定或不存在</translation>
    </message>
    <message>
        <source>looking for agents</source>
        <translation>正在查找代理</translation>
    </message>
    <message>
        <source>departed: %1 no longer lists it</source>
        <translation>已下线：%1 不再列出它</translation>
    </message>
    <message>
        <source>History is not kept: %1.</source>
        <translation>历史记录未能保存：%1。</translation>
    </message>
    <message>
        <source>there is no such file</source>
        <translation>文件不存在</translation>
    </message>
    <message>
        <source>it is not a saved incident</source>
        <translation>不是事故记录文件</translation>
    </message>
    <message>
        <source>it is damaged, or not a saved incident</source>
        <translation>文件已损坏，或不是事故记录文件</translation>
    </message>
    <message>
        <source>it</source>
        <translation>该文件</translation>
    </message>
    <message>
        <source>History starts afresh (%1). The old file is now %2.</source>
        <translation>历史记录已重新开始（%1）。旧文件现为 %2。</translation>
    </message>
    <message>
        <source>its folder cannot be written</source>
        <translation>所在文件夹不可写</translation>
    </message>
    <message>
        <source>The history cannot be read: %1.</source>
        <translation>无法读取历史记录：%1。</translation>
    </message>
    <message>
        <source>nothing was recorded at that time</source>
        <translation>该时段没有任何记录</translation>
    </message>
    <message>
        <source>%1 was not saved: %2.</source>
        <translation>未能保存 %1：%2。</translation>
    </message>
    <message>
        <source>%1 cannot be opened: %2.</source>
        <translation>无法打开 %1：%2。</translation>
    </message>
    <message>
        <source>the console was not watching at that time</source>
        <translation>控制台当时未在监控</translation>
    </message>
    <message>
        <source>that is not an address such as http://127.0.0.1:7700</source>
        <translation>地址无效，格式应如 http://127.0.0.1:7700</translation>
    </message>
    <message>
        <source>the address cannot hold a password, a query or a fragment</source>
        <translation>地址不能包含密码、查询参数或片段</translation>
    </message>
    <message>
        <source>a fingerprint is the 64 hexadecimal digits that openssl x509 -noout -fingerprint -sha256 -in CERT prints</source>
        <translation>指纹应为 openssl x509 -noout -fingerprint -sha256 -in CERT 输出的 64 位十六进制数</translation>
    </message>
    <message>
        <source>a fingerprint can be checked only over https</source>
        <translation>只有使用 https 才能校验指纹</translation>
    </message>
    <message>
        <source>the token would cross the network in clear; use https, or allow clear text for this agent</source>
        <translation>令牌将以明文在网络上传输；请使用 https，或允许此代理使用明文</translation>
    </message>
    <message>
        <source>no token</source>
        <translation>没有令牌</translation>
    </message>
    <message>
        <source>a token is one word of plain ASCII</source>
        <translation>令牌应为不含空格的纯 ASCII 字符串</translation>
    </message>
    <message>
        <source>wrong token</source>
        <translation>令牌错误</translation>
    </message>
    <message>
        <source>an agent answers there, but not under that path</source>
        <translation>该地址有代理应答，但不在此路径下</translation>
    </message>
    <message>
        <source>not a Switchyard agent: it answered HTTP {}{}</source>
        <translation>不是 Switchyard 代理：返回了 HTTP {}{}</translation>
    </message>
    <message>
        <source>, a redirect, which is never followed</source>
        <translation>（重定向，一律不跟随）</translation>
    </message>
    <message>
        <source>it had this change, which has since expired or been lifted or replaced</source>
        <translation>它收到过此变更，但该变更已到期、被解除或被替换</translation>
    </message>
    <message>
        <source>not a Switchyard agent: it answered something else</source>
        <translation>不是 Switchyard 代理：返回了其他内容</translation>
    </message>
    <message>
        <source>the environment is read-only</source>
        <translation>当前环境为只读</translation>
    </message>
    <message>
        <source>; or it may not trust the client certificate</source>
        <translation>；也可能是对方不信任客户端证书</translation>
    </message>
    <message>
        <source>connection refused</source>
        <translation>连接被拒绝</translation>
    </message>
    <message>
        <source>no TLS there; try http</source>
        <translation>对方未启用 TLS，请尝试 http</translation>
    </message>
    <message>
        <source>it hung up without an answer</source>
        <translation>对方未应答就断开了连接</translation>
    </message>
    <message>
        <source>it hung up: it is not a Switchyard agent, or it uses TLS; try https</source>
        <translation>对方断开了连接：它不是 Switchyard 代理，或启用了 TLS，请尝试 https</translation>
    </message>
    <message>
        <source>not a Switchyard agent: it does not speak HTTP</source>
        <translation>不是 Switchyard 代理：对方不支持 HTTP</translation>
    </message>
    <message>
        <source>no PEM certificate could be read from %1</source>
        <translation>无法从 %1 读取 PEM 证书</translation>
    </message>
    <message>
        <source>no RSA or EC key without a password could be read from %1</source>
        <translation>无法从 %1 读取无密码的 RSA 或 EC 私钥</translation>
    </message>
    <message>
        <source>bad certificate: {} (its fingerprint is {})</source>
        <translation>证书无效：{}（其指纹为 {}）</translation>
    </message>
    <message>
        <source>it is not the pinned one</source>
        <translation>与固定的证书不符</translation>
    </message>
    <message>
        <source>no answer in {} s</source>
        <translation>{} 秒内无应答</translation>
    </message>
    <message>
        <source>its answer is larger than 256 MiB</source>
        <translation>应答超过 256 MiB</translation>
    </message>
    <message>
        <source>, through the tunnel at {}</source>
        <translation>（经由隧道 {}）</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>{}.</source>
        <translation>{}。</translation>
    </message>
    <message>
        <source> Of those, dead letters: {}.</source>
        <translation>其中死信 {} 条。</translation>
    </message>
    <message>
        <source>draining</source>
        <translation>摘流中</translation>
    </message>
    <message>
        <source>breaker {}</source>
        <translation>熔断器：{}</translation>
    </message>
    <message>
        <source>Drain {} on {}</source>
        <translation>在 {1} 上将 {0} 摘流</translation>
    </message>
    <message>
        <source>Put {} back on {}</source>
        <translation>在 {1} 上恢复 {0}</translation>
    </message>
    <message>
        <source>Drain</source>
        <translation>摘流</translation>
    </message>
    <message>
        <source>Put back</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>The pool {} will have {} of {} endpoints in use.</source>
        <translation>节点池 {} 将有 {}/{} 个节点在用。</translation>
    </message>
    <message>
        <source>it has no resource {}</source>
        <translation>它没有资源 {}</translation>
    </message>
    <message>
        <source>exempt from the service&apos;s</source>
        <translation>不受服务级覆盖项约束</translation>
    </message>
    <message>
        <source>{} for the whole service</source>
        <translation>整个服务 {}</translation>
    </message>
    <message>
        <source>Shared limit</source>
        <translation>共享限流</translation>
    </message>
    <message>
        <source>on fixed shares</source>
        <translation>按固定份额</translation>
    </message>
    <message>
        <source>leased from Redis</source>
        <translation>从 Redis 租用</translation>
    </message>
    <message>
        <source>Instances that share it</source>
        <translation>共享的实例数</translation>
    </message>
    <message>
        <source>Without Redis</source>
        <translation>没有 Redis 时</translation>
    </message>
    <message>
        <source>An instance that finds {} worse than {} will take it back to 0%: for its whole service, if this is stored for that.</source>
        <translation>实例若发现 {} 比 {} 差，会将其撤回到 0%；若此变更存储于服务级，则对整个服务撤回。</translation>
    </message>
    <message>
        <source>it will follow etcd, but has not confirmed that: {}</source>
        <translation>它将跟随 etcd，但尚未确认：{}</translation>
    </message>
    <message>
        <source>its etcd does not have the change</source>
        <translation>它的 etcd 中没有此变更</translation>
    </message>
    <message>
        <source>its own override stays until it has the service&apos;s</source>
        <translation>在收到服务级覆盖项之前，它自己的覆盖项保持不变</translation>
    </message>
    <message>
        <source>Done: stored for {}, and in force on {}.</source>
        <translation>完成：已为 {} 存储，并在 {} 上生效。</translation>
    </message>
    <message>
        <source>Stored for {}, but in force on only {}.</source>
        <translation>已为 {} 存储，但仅在 {} 上生效。</translation>
    </message>
    <message>
        <source>What is stored for the service will apply there again, or else the config file.</source>
        <translation>那里将重新采用为服务存储的内容；若没有，则采用配置文件。</translation>
    </message>
    <message>
        <source>Lift the instances&apos; own overrides on {}</source>
        <translation>解除各实例在 {} 上自己的覆盖项</translation>
    </message>
    <message>
        <source>Its rate is for the whole service, and sizes are for each instance.</source>
        <translation>速率针对整个服务，容量针对每个实例。</translation>
    </message>
    <message>
        <source>its own override wins</source>
        <translation>它自己的覆盖项优先</translation>
    </message>
    <message>
        <source>its own: {}</source>
        <translation>自己的：{}</translation>
    </message>
    <message>
        <source>It is stored in etcd for all of {}, also for instances that start later.</source>
        <translation>将存入 etcd，适用于整个 {}，也包括之后启动的实例。</translation>
    </message>
    <message>
        <source>“{}” is masked on {}: an instance&apos;s own override wins until it is lifted.</source>
        <translation>“{}”在 {} 上被遮蔽：实例自己的覆盖项在解除之前优先。</translation>
    </message>
    <message>
        <source>No instance of {} reaches etcd, so a change can be made only on each instance.</source>
        <translation>{} 的实例都连不上 etcd，因此只能在各实例上分别变更。</translation>
    </message>
    <message>
        <source>Each instance keeps it as its own, which wins over the service&apos;s until it is lifted. Instances that start later do not get it.</source>
        <translation>各实例将其保存为自己的覆盖项，在解除之前优先于服务级覆盖项。之后启动的实例不会获得它。</translation>
    </message>
    <message>
        <source>etcd lists it, but the environment&apos;s trust does not cover it, so it is sent no token; add it, or give a ca_file or discover</source>
        <translation>etcd 中列有它，但不在环境的信任范围内，因此不向它发送令牌；请添加它，或设置 ca_file 或 discover</translation>
    </message>
    <message>
        <source>it does not fit this instance&apos;s config file: {}</source>
        <translation>它与此实例的配置文件不符：{}</translation>
    </message>
    <message>
        <source>its own override masks the service&apos;s</source>
        <translation>它自己的覆盖项遮蔽了服务级覆盖项</translation>
    </message>
    <message>
        <source>another change has followed the one to be undone</source>
        <translation>要撤销的变更之后已有其他变更</translation>
    </message>
    <message>
        <source>it is cut off from etcd, so what is stored for the service is not known</source>
        <translation>它与 etcd 断开，因此无法得知为服务存储的内容</translation>
    </message>
    <message>
        <source>The instances&apos; own “{}” on {} was lifted, but not everywhere. The service&apos;s will apply.</source>
        <translation>各实例自己的“{}”（{}）已解除，但并非处处如此。将采用服务级覆盖项。</translation>
    </message>
</context>
<context>
    <name>switchyard::fleet::AgentBook</name>
    <message>
        <source>waiting for the keychain</source>
        <translation>正在等待钥匙串</translation>
    </message>
    <message>
        <source>no token: %1</source>
        <translation>没有令牌：%1</translation>
    </message>
</context>
<context>
    <name>switchyard::fleet::Fleet</name>
    <message>
        <source>none is kept</source>
        <translation>未保存历史记录</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::ActivityPanel</name>
    <message>
        <source>Calls per second</source>
        <translation>每秒调用数</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>State by instance</source>
        <translation>各实例状态</translation>
    </message>
    <message>
        <source>Ring counter</source>
        <translation>环形计数器</translation>
    </message>
    <message>
        <source>This second, so far</source>
        <translation>本秒至今</translation>
    </message>
    <message>
        <source>1 s ago</source>
        <translation>1 秒前</translation>
    </message>
    <message>
        <source>2 s ago</source>
        <translation>2 秒前</translation>
    </message>
    <message>
        <source>3 s ago</source>
        <translation>3 秒前</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>限额</translation>
    </message>
    <message>
        <source>In flight</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>No data. %1.</source>
        <translation>无数据。%1。</translation>
    </message>
    <message>
        <source>No calls in the last minute.</source>
        <translation>最近一分钟没有调用。</translation>
    </message>
    <message>
        <source>No calls in this time.</source>
        <translation>此时段没有调用。</translation>
    </message>
    <message>
        <source>limit %1</source>
        <translation>限额 %1</translation>
    </message>
    <message>
        <source>No call ran in this time.</source>
        <translation>此时段没有实际执行的调用。</translation>
    </message>
    <message>
        <source>timeout %1</source>
        <translation>超时 %1</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source> of %1</source>
        <translation>/%1</translation>
    </message>
    <message>
        <source>%1 ok</source>
        <translation>成功 %1</translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation>失败 %1</translation>
    </message>
    <message>
        <source>%1 timed out</source>
        <translation>超时 %1</translation>
    </message>
    <message>
        <source>%1 ignored</source>
        <translation>忽略 %1</translation>
    </message>
    <message>
        <source>%1 rate limited</source>
        <translation>限流 %1</translation>
    </message>
    <message>
        <source>%1 bulkhead full</source>
        <translation>隔离舱已满 %1</translation>
    </message>
    <message>
        <source>%1 short circuited</source>
        <translation>熔断拒绝 %1</translation>
    </message>
    <message>
        <source>%1 degraded</source>
        <translation>降级 %1</translation>
    </message>
    <message>
        <source>; %1 in all were slow</source>
        <translation>；慢调用共 %1</translation>
    </message>
    <message>
        <source>Since the start: %1.</source>
        <translation>启动以来：%1。</translation>
    </message>
    <message>
        <source>no calls</source>
        <translation>没有调用</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>%1/s in all</source>
        <translation>合计 %1/s</translation>
    </message>
    <message>
        <source>Nothing is recorded of this time.</source>
        <translation>此时段没有记录。</translation>
    </message>
    <message>
        <source>%1 shared</source>
        <translation>%1（共享）</translation>
    </message>
    <message>
        <source>for each key</source>
        <translation>每个键</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::AgentDialog</name>
    <message>
        <source>By default in the file “token” in the agent&apos;s state_dir</source>
        <translation>默认位于代理 state_dir 下的“token”文件中</translation>
    </message>
    <message>
        <source>For https with a private authority: its PEM file</source>
        <translation>https 使用私有 CA 时，填写其 PEM 文件</translation>
    </message>
    <message>
        <source>Or the SHA-256 fingerprint of the one certificate to trust</source>
        <translation>或填写唯一受信任证书的 SHA-256 指纹</translation>
    </message>
    <message>
        <source>Allow the token to cross the network in clear, as within a service mesh</source>
        <translation>允许令牌以明文在网络上传输（如在服务网格内）</translation>
    </message>
    <message>
        <source>Trust this certificate</source>
        <translation>信任此证书</translation>
    </message>
    <message>
        <source>Test connection</source>
        <translation>测试连接</translation>
    </message>
    <message>
        <source>Add agent</source>
        <translation>添加代理</translation>
    </message>
    <message>
        <source>Edit agent</source>
        <translation>编辑代理</translation>
    </message>
    <message>
        <source>One agent, by its address</source>
        <translation>单个代理（按地址）</translation>
    </message>
    <message>
        <source>Every address of a DNS name</source>
        <translation>某个 DNS 名称的所有地址</translation>
    </message>
    <message>
        <source>The targets in a file_sd file, as it changes</source>
        <translation>file_sd 文件中的目标（随文件更新）</translation>
    </message>
    <message>
        <source>&amp;Watch</source>
        <translation>监控对象(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Address</source>
        <translation>地址(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Token</source>
        <translation>令牌(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;CA file</source>
        <translation>CA 文件(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Fingerprint</source>
        <translation>指纹(&amp;F)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cannot connect: %1.</source>
        <translation>无法连接：%1。</translation>
    </message>
    <message>
        <source>
The token has not been sent. Trust it only if this command, on the agent&apos;s machine, prints the same digits: openssl x509 -noout -fingerprint -sha256 -in CERT</source>
        <translation>
令牌尚未发送。请在代理所在的机器上运行以下命令，输出的指纹一致才可信任：openssl x509 -noout -fingerprint -sha256 -in CERT</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>The token is kept in the system&apos;s keychain, and sent only to this address.</source>
        <translation>令牌保存在系统钥匙串中，只会发往此地址。</translation>
    </message>
    <message>
        <source>The token is kept in the system&apos;s keychain, and sent to every address that is listed.</source>
        <translation>令牌保存在系统钥匙串中，会发往列出的每个地址。</translation>
    </message>
    <message>
        <source>give a CA file or a fingerprint, not both</source>
        <translation>CA 文件和指纹只能填写其一</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>连接中…</translation>
    </message>
    <message>
        <source>Connected to %1, instance %2. Token “%3” can %4.</source>
        <translation>已连接到 %1，实例 %2。令牌“%3”%4。</translation>
    </message>
    <message>
        <source>make changes</source>
        <translation>可执行变更</translation>
    </message>
    <message>
        <source>only view</source>
        <translation>仅可查看</translation>
    </message>
    <message>
        <source>Connected. Storing the token in the keychain…</source>
        <translation>已连接。正在将令牌存入钥匙串…</translation>
    </message>
    <message>
        <source>Keep in memory</source>
        <translation>保存在内存中</translation>
    </message>
    <message>
        <source>Connected, but %1. The token can be kept in memory until the console is closed.</source>
        <translation>已连接，但%1。可将令牌保存在内存中，直到控制台关闭。</translation>
    </message>
    <message>
        <source>It is being watched, but will not be remembered: %1.</source>
        <translation>已开始监控，但不会保存此代理：%1。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::AgentsPage</name>
    <message>
        <source>%1 ahead</source>
        <translation>快 %1</translation>
    </message>
    <message>
        <source>%1 behind</source>
        <translation>慢 %1</translation>
    </message>
    <message>
        <source>in step</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Clock</source>
        <translation>时钟</translation>
    </message>
    <message>
        <source>Token</source>
        <translation>令牌</translation>
    </message>
    <message>
        <source>Last error</source>
        <translation>最近错误</translation>
    </message>
    <message>
        <source>Agents</source>
        <translation>代理</translation>
    </message>
    <message>
        <source>Set token…</source>
        <translation>设置令牌…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>There are no agents yet.</source>
        <translation>还没有代理。</translation>
    </message>
    <message>
        <source>Nothing matches the filter.</source>
        <translation>没有符合筛选条件的内容。</translation>
    </message>
    <message>
        <source>Listed by %1</source>
        <translation>来源：%1</translation>
    </message>
    <message>
        <source>Remove agent</source>
        <translation>移除代理</translation>
    </message>
    <message>
        <source>Stop watching %1 and forget the token? Overrides stay in force.</source>
        <translation>停止监控 %1 并删除已存的令牌？覆盖项仍会继续生效。</translation>
    </message>
    <message>
        <source>Filter agents</source>
        <translation>筛选代理</translation>
    </message>
    <message>
        <source>Found in the etcd of %1</source>
        <translation>在 %1 的 etcd 中发现</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::Alerts</name>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Mend…</source>
        <translation>修复…</translation>
    </message>
    <message>
        <source>Saved %1 to %2 in %3.</source>
        <translation>已将 %1 至 %2 的记录保存到 %3。</translation>
    </message>
    <message>
        <source>
The Agents page has alarms of %1 more.</source>
        <translation>
另有 %1存在告警，详见“代理”页。</translation>
    </message>
    <message>
        <source>Leave it</source>
        <translation>保持现状</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::ChangeDialog</name>
    <message>
        <source>And %1 more.</source>
        <translation>另有 %1 项。</translation>
    </message>
    <message>
        <source>Apply in memory only</source>
        <translation>仅在内存中生效</translation>
    </message>
    <message>
        <source>Send there all the same</source>
        <translation>仍然发送</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Review change</source>
        <translation>确认变更</translation>
    </message>
    <message>
        <source>There is nothing to change.</source>
        <translation>没有需要变更的内容。</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>变更后</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Instances</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Likely to fail: %1</source>
        <translation>可能失败：%1</translation>
    </message>
    <message>
        <source>Required. It goes into the audit trail with your token&apos;s name.</source>
        <translation>必填。将与你的令牌名称一同记入审计日志。</translation>
    </message>
    <message>
        <source>Until it is lifted</source>
        <translation>直到解除</translation>
    </message>
    <message>
        <source>15 minutes</source>
        <translation>15 分钟</translation>
    </message>
    <message>
        <source>1 hour</source>
        <translation>1 小时</translation>
    </message>
    <message>
        <source>4 hours</source>
        <translation>4 小时</translation>
    </message>
    <message>
        <source>1 day</source>
        <translation>1 天</translation>
    </message>
    <message>
        <source>This moves a pinned group, and I mean to</source>
        <translation>我确认要切换固定分组的流量</translation>
    </message>
    <message>
        <source>&amp;Reason</source>
        <translation>原因(&amp;R)</translation>
    </message>
    <message>
        <source>This switches off something critical. To confirm, type: %1</source>
        <translation>此操作将关停关键资源。如需确认，请输入：%1</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Lasts</source>
        <translation>有效期(&amp;L)</translation>
    </message>
    <message>
        <source>Send again</source>
        <translation>重新发送</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Sending…</source>
        <translation>发送中…</translation>
    </message>
    <message>
        <source>Applied in memory only</source>
        <translation>仅在内存中生效</translation>
    </message>
    <message>
        <source>Applied</source>
        <translation>已生效</translation>
    </message>
    <message>
        <source>Nothing to change</source>
        <translation>无需变更</translation>
    </message>
    <message>
        <source>Refused: %1</source>
        <translation>被拒绝：%1</translation>
    </message>
    <message>
        <source>Not sent: %1</source>
        <translation>未发送：%1</translation>
    </message>
    <message>
        <source>Unknown: %1</source>
        <translation>未知：%1</translation>
    </message>
    <message>
        <source>Make it on each instance…</source>
        <translation>在各实例上分别变更…</translation>
    </message>
    <message>
        <source>The whole service</source>
        <translation>整个服务</translation>
    </message>
    <message>
        <source>Each of these instances</source>
        <translation>这些实例各自</translation>
    </message>
    <message>
        <source>Also lift the instances&apos; own overrides that mask it</source>
        <translation>同时解除遮蔽它的实例级覆盖项</translation>
    </message>
    <message>
        <source>&amp;For</source>
        <translation>范围(&amp;F)</translation>
    </message>
    <message>
        <source>Not in force: %1</source>
        <translation>未生效：%1</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::Commands</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Time</source>
        <translation>时间(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Act</source>
        <translation>操作(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Time on the charts</source>
        <translation>图表时间范围</translation>
    </message>
    <message>
        <source>Add agent…</source>
        <translation>添加代理…</translation>
    </message>
    <message>
        <source>Try the demo</source>
        <translation>试用演示</translation>
    </message>
    <message>
        <source>Open an incident…</source>
        <translation>打开事故记录…</translation>
    </message>
    <message>
        <source>Open an incident</source>
        <translation>打开事故记录</translation>
    </message>
    <message>
        <source>Save incident…</source>
        <translation>保存事故记录…</translation>
    </message>
    <message>
        <source>Save what is on the charts, and 15 minutes each side</source>
        <translation>保存图表所示时段及前后各 15 分钟</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Problems only</source>
        <translation>仅看异常</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Mute notifications</source>
        <translation>通知静音</translation>
    </message>
    <message>
        <source>Back to live</source>
        <translation>回到实时</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>更早</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>更晚</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Every command is in the menus, with its keys. The Act menu has those of the present page.

Space degrades or restores the selected resources.
Shift and Ctrl select several rows, and Ctrl+C copies them.
On a chart, Left and Right read out a sample, and Enter goes to that moment.
In the topology, the arrows go from service to service, and Enter opens one.
Escape clears the filter.</source>
        <translation>所有命令及其快捷键都在菜单中。“操作”菜单列出当前页面的命令。

空格键可降级或恢复所选资源。
Shift 和 Ctrl 可多选行，Ctrl+C 复制所选行。
在图表上，左右方向键读取采样点，Enter 跳到该时刻。
在拓扑中，方向键在服务间移动，Enter 打开服务。
Esc 清除筛选。</translation>
    </message>
    <message>
        <source>About Switchyard</source>
        <translation>关于 Switchyard</translation>
    </message>
    <message>
        <source>Switchyard %1

It uses Qt, and Qt Charts under the GPL, version 3.
The Chinese translation is model-made. Messages from agents stay in English.</source>
        <translation>Switchyard %1

本程序使用 Qt，并依据 GPL 第 3 版使用 Qt Charts。
中文翻译由模型生成。来自代理的消息仍为英文。</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Close incident</source>
        <translation>关闭事故记录</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::DemoLauncher</name>
    <message>
        <source>The demo has ended. %1</source>
        <translation>演示已结束。%1</translation>
    </message>
    <message>
        <source>The demo cannot be started: switchyard-demo is neither beside the console nor on the PATH.</source>
        <translation>无法启动演示：控制台所在目录和 PATH 中都没有 switchyard-demo。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::DetailPane</name>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>All instances</source>
        <translation>所有实例</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>运行情况</translation>
    </message>
    <message>
        <source>%1 resources are selected, and the buttons act on them all.</source>
        <translation>已选择 %1 个资源，按钮将作用于全部所选资源。</translation>
    </message>
    <message>
        <source>Patterns</source>
        <translation>防护模式</translation>
    </message>
    <message>
        <source>Patterns (%1)</source>
        <translation>防护模式（%1）</translation>
    </message>
    <message>
        <source>Select a resource.</source>
        <translation>请选择一个资源。</translation>
    </message>
    <message>
        <source>That instance no longer has this resource. The figures are for all the others.</source>
        <translation>该实例已没有此资源。以下数据来自其余所有实例。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::EndpointList</name>
    <message>
        <source>Pool</source>
        <translation>节点池</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Calls/s</source>
        <translation>调用/秒</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败率</translation>
    </message>
    <message>
        <source>In flight</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Endpoints</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>No data: no caller is answering.</source>
        <translation>无数据：没有调用方应答。</translation>
    </message>
    <message>
        <source>A draining endpoint finishes its calls and gets no new ones.</source>
        <translation>摘流中的节点会处理完已有调用，不再接收新调用。</translation>
    </message>
    <message>
        <source>healthy</source>
        <translation>健康</translation>
    </message>
    <message>
        <source>warming</source>
        <translation>预热中</translation>
    </message>
    <message>
        <source>draining</source>
        <translation>摘流中</translation>
    </message>
    <message>
        <source>failing</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>ejected</source>
        <translation>已剔除</translation>
    </message>
    <message>
        <source>unhealthy</source>
        <translation>不健康</translation>
    </message>
    <message>
        <source>%1 on %2 of %3</source>
        <translation>%1（%2/%3 个实例）</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::EnvironmentDialog</name>
    <message>
        <source>New environment</source>
        <translation>新建环境</translation>
    </message>
    <message>
        <source>This environment</source>
        <translation>当前环境</translation>
    </message>
    <message>
        <source>Grey</source>
        <translation>灰色</translation>
    </message>
    <message>
        <source>Red</source>
        <translation>红色</translation>
    </message>
    <message>
        <source>Amber</source>
        <translation>琥珀色</translation>
    </message>
    <message>
        <source>Green</source>
        <translation>绿色</translation>
    </message>
    <message>
        <source>Blue</source>
        <translation>蓝色</translation>
    </message>
    <message>
        <source>Purple</source>
        <translation>紫色</translation>
    </message>
    <message>
        <source>&amp;Read-only: send no change, whatever the token allows</source>
        <translation>只读(&amp;R)：无论令牌权限如何，都不发送变更</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Colour</source>
        <translation>颜色(&amp;C)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>创建</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>It was not created: %1.</source>
        <translation>未能创建：%1。</translation>
    </message>
    <message>
        <source>It holds until the console is closed: %1.</source>
        <translation>此设置仅在控制台关闭前有效：%1。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::EnvironmentMenu</name>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Read-only</source>
        <translation>只读</translation>
    </message>
    <message>
        <source>Colour and settings…</source>
        <translation>颜色和设置…</translation>
    </message>
    <message>
        <source>New environment…</source>
        <translation>新建环境…</translation>
    </message>
    <message>
        <source>Open an environment file…</source>
        <translation>打开环境文件…</translation>
    </message>
    <message>
        <source>Open an environment</source>
        <translation>打开环境</translation>
    </message>
    <message>
        <source>My agents</source>
        <translation>我的代理</translation>
    </message>
    <message>
        <source>The read-only switch is not saved, and holds until the console is closed: %1.</source>
        <translation>只读开关未保存，仅在控制台关闭前有效：%1。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::EventsModel</name>
    <message>
        <source>Show this moment on the charts</source>
        <translation>在图表上显示此时刻</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Subject</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>By</source>
        <translation>操作人</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>whole service</source>
        <translation>整个服务</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::EventsPage</name>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Kinds of event</source>
        <translation>事件类型</translation>
    </message>
    <message>
        <source>Show on the charts</source>
        <translation>在图表上显示</translation>
    </message>
    <message>
        <source>Undo…</source>
        <translation>撤销…</translation>
    </message>
    <message>
        <source>Export CSV…</source>
        <translation>导出 CSV…</translation>
    </message>
    <message>
        <source>Export JSON…</source>
        <translation>导出 JSON…</translation>
    </message>
    <message>
        <source>All events</source>
        <translation>全部事件</translation>
    </message>
    <message>
        <source>Transitions</source>
        <translation>状态变化</translation>
    </message>
    <message>
        <source>Audit trail</source>
        <translation>审计日志</translation>
    </message>
    <message>
        <source>Nothing has happened yet.</source>
        <translation>暂无事件。</translation>
    </message>
    <message>
        <source>Nothing matches the filter.</source>
        <translation>没有符合筛选条件的内容。</translation>
    </message>
    <message>
        <source>Export the events that are listed</source>
        <translation>导出列出的事件</translation>
    </message>
    <message>
        <source>Events saved to %1: %2.</source>
        <translation>已将 %2 条事件保存到 %1。</translation>
    </message>
    <message>
        <source>Search events</source>
        <translation>搜索事件</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::FleetFigures</name>
    <message>
        <source>Open breakers</source>
        <translation>熔断中</translation>
    </message>
    <message>
        <source>Degraded</source>
        <translation>已降级</translation>
    </message>
    <message>
        <source>Calls / s</source>
        <translation>调用/秒</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败率</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>拒绝率</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::FlowDiagram</name>
    <message>
        <source>every other request</source>
        <translation>其余所有请求</translation>
    </message>
    <message>
        <source>Traffic groups and pools</source>
        <translation>流量分组和节点池</translation>
    </message>
    <message>
        <source>%1 to %2: %3</source>
        <translation>%1 发往 %2：%3</translation>
    </message>
    <message>
        <source>set %1 % · seen %2</source>
        <translation>设定 %1 % · 实测 %2</translation>
    </message>
    <message>
        <source> · pinned</source>
        <translation> · 固定</translation>
    </message>
    <message>
        <source>no data</source>
        <translation>无数据</translation>
    </message>
    <message>
        <source>%1 on %2 of %3</source>
        <translation>%1 %2/%3</translation>
    </message>
    <message>
        <source>%1 of %2 healthy</source>
        <translation>%1/%2 健康</translation>
    </message>
    <message>
        <source>Endpoints: %1</source>
        <translation>节点：%1</translation>
    </message>
    <message>
        <source> · backup: %1</source>
        <translation> · 备用：%1</translation>
    </message>
    <message>
        <source> · %1 failed</source>
        <translation> · 失败 %1</translation>
    </message>
    <message>
        <source> · %1 / s refused</source>
        <translation> · 拒绝 %1 / s</translation>
    </message>
    <message>
        <source>Drop %1 on a pool</source>
        <translation>将 %1 拖放到节点池上</translation>
    </message>
    <message>
        <source>All of %1 to %2</source>
        <translation>%1 全部发往 %2</translation>
    </message>
    <message>
        <source>Worse</source>
        <translation>劣化</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::GraphView</name>
    <message>
        <source>Services and their calls</source>
        <translation>服务及其调用关系</translation>
    </message>
    <message>
        <source>as seen by %1</source>
        <translation>%1 视角</translation>
    </message>
    <message>
        <source>No service to show.</source>
        <translation>没有可显示的服务。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::GroupDialog</name>
    <message>
        <source>Review change…</source>
        <translation>预览变更…</translation>
    </message>
    <message>
        <source>New group on %1</source>
        <translation>在 %1 上新建分组</translation>
    </message>
    <message>
        <source>Group %1</source>
        <translation>分组 %1</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>Goes to &amp;pool</source>
        <translation>目标节点池(&amp;P)</translation>
    </message>
    <message>
        <source>A request belongs to it if each of these attributes matches:</source>
        <translation>以下属性全部匹配的请求属于此分组：</translation>
    </message>
    <message>
        <source>Add a condition</source>
        <translation>添加条件</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>a header, such as x-tier</source>
        <translation>请求头，如 x-tier</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>匹配方式</translation>
    </message>
    <message>
        <source>values, with commas between</source>
        <translation>多个值用逗号分隔</translation>
    </message>
    <message>
        <source>Attribute</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>值</translation>
    </message>
    <message>
        <source>is one of</source>
        <translation>等于其中之一</translation>
    </message>
    <message>
        <source>begins with</source>
        <translation>前缀为</translation>
    </message>
    <message>
        <source>is an address in</source>
        <translation>地址属于网段</translation>
    </message>
    <message>
        <source>It lists more values than an agent reports, so they would be lost here. Use yardctl or the config file.</source>
        <translation>此分组的值多于代理上报的数量，在这里编辑会丢失部分值。请使用 yardctl 或配置文件。</translation>
    </message>
    <message>
        <source>Give it a name.</source>
        <translation>请填写名称。</translation>
    </message>
    <message>
        <source>There is a group of that name already.</source>
        <translation>已存在同名分组。</translation>
    </message>
    <message>
        <source>Each condition needs an attribute and a value.</source>
        <translation>每个条件都需要填写属性和值。</translation>
    </message>
    <message>
        <source>Requests with %1 go to %2.</source>
        <translation>满足 %1 的请求发往 %2。</translation>
    </message>
    <message>
        <source>as early as it can without taking from a pinned group</source>
        <translation>尽量靠前，但不抢占固定分组的请求</translation>
    </message>
    <message>
        <source>before %1</source>
        <translation>在 %1 之前</translation>
    </message>
    <message>
        <source>Is &amp;tried</source>
        <translation>匹配顺序(&amp;T)</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::Headline</name>
    <message>
        <source>Show</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Likely origin: %1%2. %3</source>
        <translation>疑似故障源：%1%2。%3</translation>
    </message>
    <message>
        <source>No agent is answering, so nothing is known.</source>
        <translation>没有代理应答，状态未知。</translation>
    </message>
    <message>
        <source>No failing resource is seen, but there is no data from %1.</source>
        <translation>未发现故障资源，但有 %1没有数据。</translation>
    </message>
    <message>
        <source>No resource is failing. Resources that are limiting, degraded or held up: %1.</source>
        <translation>没有资源处于故障状态。限流、降级或积压中的资源：%1 个。</translation>
    </message>
    <message>
        <source>No resource is failing.</source>
        <translation>没有资源处于故障状态。</translation>
    </message>
    <message>
        <source> (also %1)</source>
        <translation>（还有 %1）</translation>
    </message>
    <message>
        <source>On the route %1, %2 is worse than %3 for the group %4.</source>
        <translation>在路由 %1 上，分组 %4 的 %2 劣于 %3。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::OverridesPage</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1/%2</translation>
    </message>
    <message>
        <source>, not on %1</source>
        <translation>，%1 上缺失</translation>
    </message>
    <message>
        <source>, in memory only</source>
        <translation>，仅存于内存</translation>
    </message>
    <message>
        <source> (playbook %1)</source>
        <translation>（预案 %1）</translation>
    </message>
    <message>
        <source>nothing: %1 no longer fits (%2)</source>
        <translation>未生效：%1 已不适用（%2）</translation>
    </message>
    <message>
        <source>in %1</source>
        <translation>%1后</translation>
    </message>
    <message>
        <source>never</source>
        <translation>永不</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Override</source>
        <translation>覆盖项</translation>
    </message>
    <message>
        <source>In force</source>
        <translation>生效值</translation>
    </message>
    <message>
        <source>The file says</source>
        <translation>配置文件值</translation>
    </message>
    <message>
        <source>Instances</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>By</source>
        <translation>操作人</translation>
    </message>
    <message>
        <source>Age</source>
        <translation>已持续</translation>
    </message>
    <message>
        <source>Expires</source>
        <translation>到期</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Overrides</source>
        <translation>覆盖项</translation>
    </message>
    <message>
        <source>Lift…</source>
        <translation>解除…</translation>
    </message>
    <message>
        <source>Extend…</source>
        <translation>延长…</translation>
    </message>
    <message>
        <source>Undo its change…</source>
        <translation>撤销其变更…</translation>
    </message>
    <message>
        <source>No answering instance has an override: all is as its config file says.</source>
        <translation>有应答的实例都没有覆盖项，一切以配置文件为准。</translation>
    </message>
    <message>
        <source>Nothing matches the filter.</source>
        <translation>没有符合筛选条件的内容。</translation>
    </message>
    <message>
        <source>%1: %2 overrides</source>
        <translation>%1：%2 个覆盖项</translation>
    </message>
    <message>
        <source>Filter overrides</source>
        <translation>筛选覆盖项</translation>
    </message>
    <message>
        <source>It never expires.</source>
        <translation>它永不过期。</translation>
    </message>
    <message>
        <source>service: %1</source>
        <translation>服务级：%1</translation>
    </message>
    <message>
        <source>own: %1</source>
        <translation>实例级：%1</translation>
    </message>
    <message>
        <source>, masked on %1</source>
        <translation>，在 %1 上被遮蔽</translation>
    </message>
    <message>
        <source>Lifting returns to the file, or to the service&apos;s override. Undoing brings back what the change replaced.</source>
        <translation>解除后回到配置文件或服务级覆盖项。撤销则恢复该变更所替换的内容。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::OverviewModel</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1/%2</translation>
    </message>
    <message>
        <source>off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>not allowed</source>
        <translation>不允许</translation>
    </message>
    <message>
        <source>on</source>
        <translation>开</translation>
    </message>
    <message>
        <source>partly on</source>
        <translation>部分开启</translation>
    </message>
    <message>
        <source>Its config says degradable: false.</source>
        <translation>其配置为 degradable: false。</translation>
    </message>
    <message>
        <source>%1 of %2 answering</source>
        <translation>%1/%2 有应答</translation>
    </message>
    <message>
        <source>Attempts since each answering instance started</source>
        <translation>各应答实例启动以来的尝试次数</translation>
    </message>
    <message>
        <source>Over the last %1 seconds</source>
        <translation>最近 %1 秒内</translation>
    </message>
    <message>
        <source>Resource</source>
        <translation>资源</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Instances</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Calls/s</source>
        <translation>调用/秒</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败率</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>Degrade</source>
        <translation>降级</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::OverviewPage</name>
    <message>
        <source>Resources by service</source>
        <translation>各服务的资源</translation>
    </message>
    <message>
        <source>No problems.</source>
        <translation>没有异常。</translation>
    </message>
    <message>
        <source>Nothing matches the filter.</source>
        <translation>没有符合筛选条件的内容。</translation>
    </message>
    <message>
        <source>Filter services and resources</source>
        <translation>筛选服务和资源</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::Page</name>
    <message>
        <source>Nothing can be changed while you look at the past.</source>
        <translation>查看历史时无法变更。</translation>
    </message>
    <message>
        <source>This environment is read-only.</source>
        <translation>当前环境为只读。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::PatternsPanel</name>
    <message>
        <source>Oldest dead letters</source>
        <translation>最早的死信</translation>
    </message>
    <message>
        <source>Discard…</source>
        <translation>丢弃…</translation>
    </message>
    <message>
        <source>It has no limit, bulkhead, breaker or other pattern.</source>
        <translation>未配置限流、隔离舱、熔断器或其他防护模式。</translation>
    </message>
    <message>
        <source>No data.</source>
        <translation>无数据。</translation>
    </message>
    <message>
        <source>“%1”: %2</source>
        <translation>“%1”：%2</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::PlaybookMenu</name>
    <message>
        <source>Playbooks</source>
        <translation>预案</translation>
    </message>
    <message>
        <source>Apply %1…</source>
        <translation>执行 %1…</translation>
    </message>
    <message>
        <source>Apply a playbook file…</source>
        <translation>执行预案文件…</translation>
    </message>
    <message>
        <source>Apply a playbook</source>
        <translation>执行预案</translation>
    </message>
    <message>
        <source>Lift %1…</source>
        <translation>解除 %1…</translation>
    </message>
    <message>
        <source>no agent here has that service or route</source>
        <translation>这里没有代理包含该服务或路由</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::PolicyDialog</name>
    <message>
        <source>Rate limit</source>
        <translation>限流</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>速率</translation>
    </message>
    <message>
        <source>Algorithm</source>
        <translation>算法</translation>
    </message>
    <message>
        <source>Burst</source>
        <translation>突发量</translation>
    </message>
    <message>
        <source>For each</source>
        <translation>限流维度</translation>
    </message>
    <message>
        <source>Bulkhead</source>
        <translation>隔离舱</translation>
    </message>
    <message>
        <source>Calls at once</source>
        <translation>并发数</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>Breaker</source>
        <translation>熔断器</translation>
    </message>
    <message>
        <source>Opens at failure rate</source>
        <translation>失败率阈值</translation>
    </message>
    <message>
        <source>Of at least this many calls</source>
        <translation>最小调用数</translation>
    </message>
    <message>
        <source>Within</source>
        <translation>统计窗口</translation>
    </message>
    <message>
        <source>Or failures in a row</source>
        <translation>或连续失败次数</translation>
    </message>
    <message>
        <source>A call is slow from</source>
        <translation>慢调用阈值</translation>
    </message>
    <message>
        <source>Stays open for</source>
        <translation>熔断时长</translation>
    </message>
    <message>
        <source>At the longest</source>
        <translation>最长熔断时长</translation>
    </message>
    <message>
        <source>Probes to close</source>
        <translation>闭合所需探测数</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Attempts</source>
        <translation>尝试次数</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>Review change…</source>
        <translation>预览变更…</translation>
    </message>
    <message>
        <source>Policy of %1</source>
        <translation>%1 的策略</translation>
    </message>
    <message>
        <source>The file says</source>
        <translation>配置文件值</translation>
    </message>
    <message>
        <source>In force</source>
        <translation>生效值</translation>
    </message>
    <message>
        <source>For the fleet</source>
        <translation>所有实例合计</translation>
    </message>
    <message>
        <source>Timeout</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>Other settings</source>
        <translation>其他设置</translation>
    </message>
    <message>
        <source>Observe only</source>
        <translation>仅观察</translation>
    </message>
    <message>
        <source>Return to the file…</source>
        <translation>还原为配置文件…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>on</source>
        <translation>开</translation>
    </message>
    <message>
        <source>off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Its instances do not all have this policy. Only the settings that you change are sent.</source>
        <translation>各实例的策略并不完全一致。只会发送你修改的设置。</translation>
    </message>
    <message>
        <source>Values are for each instance, and spelled as in the config file: 300ms, 100/s, 50%.</source>
        <translation>各值按单个实例计，写法与配置文件相同：300ms、100/s、50%。</translation>
    </message>
    <message>
        <source>for the whole service</source>
        <translation>针对整个服务</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::PoolComparison</name>
    <message>
        <source>Failed, by pool</source>
        <translation>各节点池失败率</translation>
    </message>
    <message>
        <source>p99, by pool</source>
        <translation>各节点池 p99</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败率</translation>
    </message>
    <message>
        <source>No guarded call ran in this time.</source>
        <translation>此时段没有执行受防护的调用。</translation>
    </message>
    <message>
        <source>No data: no caller is answering.</source>
        <translation>无数据：没有调用方应答。</translation>
    </message>
    <message>
        <source>%1 for %2: %3</source>
        <translation>%1（分组 %2）：%3</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::RequestProbe</name>
    <message>
        <source>No answer (%1)</source>
        <translation>无应答（%1）</translation>
    </message>
    <message>
        <source>Group %1, pool %2</source>
        <translation>分组 %1，节点池 %2</translation>
    </message>
    <message>
        <source>Ask the agents</source>
        <translation>询问代理</translation>
    </message>
    <message>
        <source>the sticky key</source>
        <translation>粘性键</translation>
    </message>
    <message>
        <source>not sent</source>
        <translation>不发送</translation>
    </message>
    <message>
        <source>
With no sticky key, a group that is split draws its pool at random.</source>
        <translation>
没有粘性键时，按比例分流的分组会随机选择节点池。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::ResourceActions</name>
    <message>
        <source>Degrade…</source>
        <translation>降级…</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>恢复…</translation>
    </message>
    <message>
        <source>Edit policy…</source>
        <translation>编辑策略…</translation>
    </message>
    <message>
        <source>Hold breaker open…</source>
        <translation>强制熔断…</translation>
    </message>
    <message>
        <source>Hold breaker closed…</source>
        <translation>强制闭合…</translation>
    </message>
    <message>
        <source>Release breaker…</source>
        <translation>解除强制…</translation>
    </message>
    <message>
        <source>Reset breaker…</source>
        <translation>重置熔断器…</translation>
    </message>
    <message>
        <source>Replay all…</source>
        <translation>全部重放…</translation>
    </message>
    <message>
        <source>%1: %2 resources</source>
        <translation>%1：%2 个资源</translation>
    </message>
    <message>
        <source>Breaker</source>
        <translation>熔断器</translation>
    </message>
    <message>
        <source>Its config says degradable: false.</source>
        <translation>其配置为 degradable: false。</translation>
    </message>
    <message>
        <source>It will differ from its peers, which the console reports as drift.</source>
        <translation>它将与其他实例不一致，控制台会将此报告为漂移。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::RingDial</name>
    <message>
        <source>Ring counter</source>
        <translation>环形计数器</translation>
    </message>
    <message>
        <source>No data</source>
        <translation>无数据</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::StateDiagram</name>
    <message>
        <source>Breaker states</source>
        <translation>熔断器状态</translation>
    </message>
    <message>
        <source>%1 closed, %2 open, %3 half-open</source>
        <translation>闭合 %1，熔断 %2，半开 %3</translation>
    </message>
    <message>
        <source>No data</source>
        <translation>无数据</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::StateTimeline</name>
    <message>
        <source> · %1 failed</source>
        <translation> · 失败 %1</translation>
    </message>
    <message>
        <source>State by instance</source>
        <translation>各实例状态</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::StatusLine</name>
    <message>
        <source>Notifications muted</source>
        <translation>通知已静音</translation>
    </message>
    <message>
        <source>Notifications on</source>
        <translation>通知已开启</translation>
    </message>
    <message>
        <source>%1 of %2 agents answering</source>
        <translation>%1/%2 个代理有应答</translation>
    </message>
    <message>
        <source>token “%1” (%2)</source>
        <translation>令牌“%1”（%2）</translation>
    </message>
    <message>
        <source>No agents</source>
        <translation>无代理</translation>
    </message>
    <message>
        <source>◆ Past</source>
        <translation>◆ 历史</translation>
    </message>
    <message>
        <source>○ No data</source>
        <translation>○ 无数据</translation>
    </message>
    <message>
        <source>● Live</source>
        <translation>● 实时</translation>
    </message>
    <message>
        <source>▲ Partly live</source>
        <translation>▲ 部分实时</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::Table</name>
    <message>
        <source>Copy rows</source>
        <translation>复制行</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::TimeBar</name>
    <message>
        <source>Moment</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>◆  Looking at %1 · changes are off</source>
        <translation>◆  正在查看 %1 · 无法变更</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::TimeChart</name>
    <message>
        <source>No data</source>
        <translation>无数据</translation>
    </message>
    <message>
        <source>now</source>
        <translation>现在</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::TopBar</name>
    <message>
        <source>Problems only</source>
        <translation>仅看异常</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Playbooks</source>
        <translation>预案</translation>
    </message>
    <message>
        <source>My agents</source>
        <translation>我的代理</translation>
    </message>
    <message>
        <source>%1 · read-only</source>
        <translation>%1 · 只读</translation>
    </message>
    <message>
        <source>Saved incident</source>
        <translation>事故记录</translation>
    </message>
    <message>
        <source>Last %1</source>
        <translation>最近 %1</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::TopologyPage</name>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>适应窗口</translation>
    </message>
    <message>
        <source>Click a service or a call to see its resource. Scroll to zoom, drag to move.</source>
        <translation>点击服务或调用可查看其资源。滚动缩放，拖动平移。</translation>
    </message>
    <message>
        <source>Find a service and its neighbours</source>
        <translation>查找服务及其上下游</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::TrafficPage</name>
    <message>
        <source>Not sticky</source>
        <translation>无粘性</translation>
    </message>
    <message>
        <source>Sticky by %1</source>
        <translation>按 %1 保持粘性</translation>
    </message>
    <message>
        <source>%1 differs on %2</source>
        <translation>%1 不一致（%2）</translation>
    </message>
    <message>
        <source>no caller is answering, so these are the weights last seen</source>
        <translation>没有调用方应答，显示的是最后已知的权重</translation>
    </message>
    <message>
        <source>the same on %1 of %2 instances</source>
        <translation>%1/%2 个实例一致</translation>
    </message>
    <message>
        <source>%1 not answering</source>
        <translation>%1 个无应答</translation>
    </message>
    <message>
        <source>%1 of %2 endpoints are draining or failing</source>
        <translation>%1/%2 个节点处于摘流或故障状态</translation>
    </message>
    <message>
        <source>Review change…</source>
        <translation>预览变更…</translation>
    </message>
    <message>
        <source>Return to the file…</source>
        <translation>还原为配置文件…</translation>
    </message>
    <message>
        <source>New group…</source>
        <translation>新建分组…</translation>
    </message>
    <message>
        <source>Edit this group…</source>
        <translation>编辑此分组…</translation>
    </message>
    <message>
        <source>Lift the edits to this group…</source>
        <translation>解除对此分组的修改…</translation>
    </message>
    <message>
        <source>No answering agent has a route. Routes are declared under “routes” in a service&apos;s config.</source>
        <translation>有应答的代理都没有路由。路由在服务配置的“routes”下声明。</translation>
    </message>
    <message>
        <source>Route</source>
        <translation>路由</translation>
    </message>
    <message>
        <source>Withdraw if worse</source>
        <translation>更差时撤回</translation>
    </message>
    <message>
        <source>Each agent takes this group off the candidate pool once it finds that worse.</source>
        <translation>各代理一旦发现候选池更差，就会将此分组从该池撤回。</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Pools compared</source>
        <translation>节点池对比</translation>
    </message>
    <message>
        <source>Endpoints</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Which pool?</source>
        <translation>发往哪个池？</translation>
    </message>
    <message>
        <source>All back to %1</source>
        <translation>全部切回 %1</translation>
    </message>
    <message>
        <source>Put the endpoint back…</source>
        <translation>恢复节点流量…</translation>
    </message>
    <message>
        <source>Drain the endpoint…</source>
        <translation>节点摘流…</translation>
    </message>
    <message>
        <source>Reroute %1</source>
        <translation>切流：%1</translation>
    </message>
    <message>
        <source>As in the config file.</source>
        <translation>与配置文件一致。</translation>
    </message>
    <message>
        <source>The group was set %1.</source>
        <translation>该分组已设置，%1。</translation>
    </message>
    <message>
        <source>Beneath, it has %2. Set %1.</source>
        <translation>解除后为 %2。已设置，%1。</translation>
    </message>
    <message>
        <source>The file says %2. Set %1.</source>
        <translation>配置文件中为 %2。已设置，%1。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::WeightsEditor</name>
    <message>
        <source>Ramp</source>
        <translation>放量</translation>
    </message>
    <message>
        <source>Send %1 % to %2</source>
        <translation>将 %1 % 发往 %2</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::Welcome</name>
    <message>
        <source>Welcome to Switchyard</source>
        <translation>欢迎使用 Switchyard</translation>
    </message>
    <message>
        <source>No data</source>
        <translation>无数据</translation>
    </message>
    <message>
        <source>There are no agents yet. Each service that embeds Switchyard runs one, by default at http://127.0.0.1:7700.
The demo is a small shop on this machine, in which things break by themselves.</source>
        <translation>还没有代理。每个嵌入 Switchyard 的服务都会运行一个代理，默认地址为 http://127.0.0.1:7700。
演示是在本机运行的一个小型商城，其中会自动发生各种故障。</translation>
    </message>
    <message>
        <source>Nothing was recorded at that time.</source>
        <translation>该时段没有任何记录。</translation>
    </message>
    <message>
        <source>No agent has answered yet.
%1: %2
The Agents page lists them all, and can set a token.</source>
        <translation>还没有代理应答。
%1：%2
“代理”页列出了所有代理，也可在那里设置令牌。</translation>
    </message>
</context>
<context>
    <name>switchyard::ui::Workspace</name>
    <message>
        <source>Overview</source>
        <translation>总览</translation>
    </message>
    <message>
        <source>Topology</source>
        <translation>拓扑</translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation>流量</translation>
    </message>
    <message>
        <source>Overrides</source>
        <translation>覆盖项</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Agents</source>
        <translation>代理</translation>
    </message>
</context>
</TS>
