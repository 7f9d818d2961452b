"""What any of Unity's render pipelines needs: its uniforms, batches, sky and image effects."""
