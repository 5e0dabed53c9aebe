# A service with etcd and Redis. These manifests have NOT been run on a cluster; docs/cluster.md explains them.
#
#   kubectl create secret generic checkout-switchyard --from-file=token --from-file=etcd-password \
#     --from-file=redis-password --from-file=tls.crt --from-file=tls.key --from-file=ca.crt
#
# tls.crt is for the name agents.shop.internal.
apiVersion: v1
kind: ConfigMap
metadata: {name: checkout-switchyard}
data:
  switchyard.yaml: |
    service: checkout
    agent:
      listen: 0.0.0.0:7700
      state_dir: /var/lib/switchyard
      tls: {cert: /secrets/tls.crt, key: /secrets/tls.key}
      tokens: [{name: oncall, role: operator, file: /secrets/token}]
    cluster:
      etcd:
        endpoints: ["https://etcd-0.etcd:2379", "https://etcd-1.etcd:2379", "https://etcd-2.etcd:2379"]
        ca_file: /secrets/ca.crt
        user: switchyard
        password_file: /secrets/etcd-password
        advertise_env: POD_IP
      redis: {url: "rediss://redis:6379", ca_file: /secrets/ca.crt, password_file: /secrets/redis-password}
    resources:
      payments: {timeout: 800ms, breaker: {}, limit: {rate: 1000/s, scope: fleet}}
      warehouse: {timeout: 500ms, breaker: {}, outbox: {max_messages: 100000}}
---
# Headless, so that its name gives each pod's own address. A pod that is not ready must still be reachable.
apiVersion: v1
kind: Service
metadata: {name: checkout-agents}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: checkout}
  ports: [{name: agent, port: 7700}]
---
# A StatefulSet, so that a pod finds its outbox again. A service with no outbox can be a Deployment with an emptyDir.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: checkout}
spec:
  serviceName: checkout-agents
  replicas: 3
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: checkout}
  template:
    metadata:
      labels: {app: checkout}
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000}
      containers:
        - name: checkout
          image: checkout:1.0  # Yours, which loads /etc/switchyard/switchyard.yaml.
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
          ports: [{name: agent, containerPort: 7700}]
          volumeMounts:  # With no subPath, so that changes reach the pod.
            - {name: config, mountPath: /etc/switchyard, readOnly: true}
            - {name: secrets, mountPath: /secrets, readOnly: true}
            - {name: state, mountPath: /var/lib/switchyard}
      volumes:
        - name: config
          configMap: {name: checkout-switchyard}
        - name: secrets
          secret: {secretName: checkout-switchyard, defaultMode: 288}  # 0440
  volumeClaimTemplates:
    - metadata: {name: state}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
